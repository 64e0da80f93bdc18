#pragma once

#include <memory>
#include <string>

#include "backends/backend.hpp"
#include "backends/opencl/context.hpp"

namespace winnow::backend::opencl {

/// Builds `program` for the context's device, and returns the status.
cl_int build(Context& context, const cl::Program& program, const std::string& options);

cl::Program program_from_source(Context& context, const std::string& source);

/// For a program that was built from `source` with `options`.
std::unique_ptr<backend::Module> make_module(Context& context, cl::Program program, std::string options,
                                             std::string_view source);

/// Takes a module's binary or its stand-in.
std::unique_ptr<backend::Module> load_module(Context& context, std::string bytes);

}  // namespace winnow::backend::opencl
