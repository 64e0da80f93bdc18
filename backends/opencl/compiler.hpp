#pragma once

#include <memory>

#include <winnow/device_info.hpp>

#include "backends/backend.hpp"
#include "backends/opencl/context.hpp"

namespace winnow::backend::opencl {

std::unique_ptr<backend::Compiler> make_compiler(Context& context, const DeviceInfo& device);

}  // namespace winnow::backend::opencl
