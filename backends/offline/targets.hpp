#pragma once

// Vendors' OpenCL compilers that need neither a GPU nor a driver. Each brings an LLVM, and two of those in one process
// clash. So a process that makes one of these compilers must have one thread, and load no other and no OpenCL driver.
//
// Both functions throw an Error if the library is missing or lacks the architecture.

#include <memory>
#include <string_view>

#include "backends/backend.hpp"

namespace winnow::backend::offline {

/// For "gfx90a", or "gfx90a:xnack-".
std::unique_ptr<backend::Compiler> make_amd_compiler(std::string_view architecture);
/// For "dg2", or any other name that ocloc lists.
std::unique_ptr<backend::Compiler> make_intel_gpu_compiler(std::string_view architecture);

}  // namespace winnow::backend::offline
