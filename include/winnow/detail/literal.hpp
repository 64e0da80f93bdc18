#pragma once

#include <string>

#include <winnow/export.hpp>

namespace winnow::detail {

/// Source text with exactly this value, in both OpenCL C and CUDA C++. A `float` or a `double` keeps its type.
WINNOW_API std::string literal(long long number);
WINNOW_API std::string literal(unsigned long long number);
WINNOW_API std::string literal(float number);
WINNOW_API std::string literal(double number);

}  // namespace winnow::detail
