#pragma once

#include <string>

#include "backends/compilation.hpp"

namespace winnow::backend::cuda {

[[nodiscard]] bool wants_lossy_conversions(const Options& options);

/// The lines that turn on NVRTC's warnings for the checks that rules have raised. They differ whenever the log might.
std::string check_pragmas(Language language, const Options& options);

}  // namespace winnow::backend::cuda
