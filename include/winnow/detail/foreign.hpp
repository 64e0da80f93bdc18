#pragma once

#include <winnow/export.hpp>
#include <winnow/filter.hpp>

namespace winnow::detail {

/// `opencl::build_log`, without OpenCL's types.
WINNOW_API Log opencl_build_log(void* program, void* device, const FilterOptions& options);

}  // namespace winnow::detail
