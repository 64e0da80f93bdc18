#pragma once

// What PoCL needs of the machine, for the errors that it leaves unexplained.

#include <string>

namespace winnow::backend::opencl {

/// A sentence if PoCL cannot write to its cache folder, or else nothing. It then has no device, or builds nothing.
std::string pocl_folder_problem();

/// Why PoCL may have failed to make a kernel's machine code.
std::string pocl_launch_advice();

}  // namespace winnow::backend::opencl
