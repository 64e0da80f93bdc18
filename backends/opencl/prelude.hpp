#pragma once

#include <string>

#include "backends/compilation.hpp"

namespace winnow::backend::opencl {

/// The lines that go before a source: winnow's macros, the warnings that are wanted, and mends of the compiler's own
/// headers.
std::string make_prelude(const CompilerInfo& compiler, bool is_cpu, const Options& options);

/// The parts of it that turn on the warnings which `options` ask for, and that stop a vendor's bogus ones.
std::string warning_pragmas(const Options& options);
std::string_view quieting_prelude(std::string_view vendor);

}  // namespace winnow::backend::opencl
