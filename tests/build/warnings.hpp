#pragma once

#include "support/compilers.hpp"

namespace winnow::test {

/// Rusticl 22.3 drops the log of a build that succeeds. No other driver is let off.
inline bool drops_warnings(const Compiler& compiler) {
    return compiler.vendor() == "mesa" &&
           compiler.build(Source::opencl("#warning seen\n__kernel void k(__global int* x) {}")).log.raw().empty();
}

inline void needs_warnings(const Compiler& compiler) {
    if (drops_warnings(compiler)) {
        skip("it logs no warnings for a build that succeeds");
    }
}

}  // namespace winnow::test
