#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

/// Raw flags, arranged so that each takes effect on one vendor's driver or is refused.
struct RawFlags {
    RawFlags(const Vendor& vendor, const std::vector<std::string>& flags);

    std::vector<std::string> for_driver;
    std::string prelude;                 // Does what the driver would not. It goes after any other prelude.
    std::optional<std::string> refused;  // One that the driver would ignore, or crash on.
};

}  // namespace winnow::backend::opencl
