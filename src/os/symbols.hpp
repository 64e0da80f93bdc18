#pragma once

#include <string>

namespace winnow::os {

/// The C++ name of a mangled symbol, with a function's parameter list. Empty for any other text.
std::string demangle(const std::string& symbol);

}  // namespace winnow::os
