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

}  // namespace winnow::os
