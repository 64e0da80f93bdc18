#include "os/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace winnow::os {

std::string demangle(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) {
        return {};
    }
    const std::unique_ptr<char, void (*)(void*)> name{abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      std::free};
    return name ? name.get() : "";
}

}  // namespace winnow::os
