#pragma once

#include <string>

#include "backends/compilation.hpp"

namespace winnow::backend::opencl {

/// The lines that go before a source: winnow's macros, the warnings that are wanted, and mends of the compiler's own
/// headers.
std::string make_prelude(const CompilerInfo& compiler, bool is_cpu, const Options& options);

}  // namespace winnow::backend::opencl
