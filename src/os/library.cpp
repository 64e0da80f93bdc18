#include "os/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <fmt/core.h>
#include <winnow/error.hpp>

namespace winnow::os {

Library::Library(std::span<const std::string> names) {
    std::string reasons;
    for (const std::string& name : names) {
        handle_ = ::dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
        if (handle_ != nullptr) {
            return;
        }
        reasons += fmt::format("{}{}", reasons.empty() ? "" : "; ", ::dlerror());
    }
    if (reasons.find("GLIBCXX_") != std::string::npos || reasons.find("CXXABI_") != std::string::npos) {
        reasons += ". It needs a newer libstdc++ than this program has loaded: name one in LD_PRELOAD";
    }
    throw Error{reasons};
}

Library Library::process() {
    Library library;
    library.handle_ = ::dlopen(nullptr, RTLD_LAZY);
    return library;
}

void* Library::find(const char* symbol) const {
    return ::dlsym(handle_, symbol);
}

void* Library::require(const char* symbol) const {
    void* address = find(symbol);
    if (address == nullptr) {
        throw Error{fmt::format("{} is too old: it has no {}", path().string(), symbol)};
    }
    return address;
}

std::filesystem::path Library::path() const {
    const link_map* map = nullptr;
    ::dlinfo(handle_, RTLD_DI_LINKMAP, &map);
    std::error_code ignored;
    return std::filesystem::weakly_canonical(map->l_name, ignored);
}

std::filesystem::path library_with(const void* address) {
    Dl_info found{};
    std::error_code ignored;
    return ::dladdr(address, &found) != 0 ? std::filesystem::canonical(found.dli_fname, ignored) : "";
}

std::vector<std::filesystem::path> loaded_libraries() {
    std::vector<std::filesystem::path> paths;
    const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        std::error_code is_no_file;  // As for the program itself, which has no name here.
        if (auto path = std::filesystem::canonical(library->dlpi_name, is_no_file); !is_no_file) {
            static_cast<decltype(paths)*>(list)->push_back(std::move(path));
        }
        return 0;
    };
    ::dl_iterate_phdr(add, &paths);
    return paths;
}

}  // namespace winnow::os
