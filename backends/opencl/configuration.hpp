#pragma once

// What a site or a user has set for a driver, as text for the cache's key.

#include <filesystem>
#include <string>

#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

std::string configured_variables(const Configuration& configuration);
std::string configured_files(const Configuration& configuration, const std::filesystem::path& library);

}  // namespace winnow::backend::opencl
