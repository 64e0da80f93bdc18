#pragma once

#include <winnow/filter.hpp>

#include "backends/opencl/foreign_build.hpp"

namespace winnow::foreign {

/// The filtered log of a build that has ended. It has the warnings that the deployment turns on, and those that the
/// driver's own cache lost, for which the source is checked a second time.
Log opencl_log(const backend::opencl::ForeignBuild& build, FilterOptions options,
               const backend::opencl::EmbeddedHeaders& headers = {});

}  // namespace winnow::foreign
