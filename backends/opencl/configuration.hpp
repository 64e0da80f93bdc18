#pragma once

// What a site or a user has set for a driver, as text for the cache's key.

#include <string>

#include "backends/opencl/driver.hpp"
#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

std::string configured_variables(const Configuration& configuration);
std::string configured_files(const Configuration& configuration, const cl::Device& device);

}  // namespace winnow::backend::opencl
