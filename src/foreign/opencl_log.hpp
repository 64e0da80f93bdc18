#pragma once

#include <functional>

#include <winnow/filter.hpp>

#include "backends/opencl/foreign_build.hpp"

namespace winnow::foreign {

/// Calls `ForeignBuild::check`, and keeps the compiler's count of diagnostics off stderr meanwhile.
using QuietCheck = std::function<backend::opencl::ForeignBuild::Check(const backend::Options& warnings)>;

/// The filtered log of a build that has ended. It has the warnings that the deployment turns on, and those that the
/// driver lost, for which the source is checked a second time.
Log opencl_log(const backend::opencl::ForeignBuild& build, FilterOptions options,
               const backend::opencl::EmbeddedHeaders& headers, const QuietCheck& check);

}  // namespace winnow::foreign
