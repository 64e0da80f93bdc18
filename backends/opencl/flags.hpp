#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/compilation.hpp"
#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

/// Raw flags, arranged so that each takes effect on one vendor's driver or is refused.
struct RawFlags {
    RawFlags(const Vendor& vendor, const std::vector<std::string>& flags);

    std::vector<std::string> for_driver;
    std::string prelude;                 // Does what the driver would not. It goes after any other prelude.
    std::optional<std::string> refused;  // One that the driver would ignore, or crash on.
};

/// All the flags for one job: its typed options, the vendor's own, and the raw ones.
std::vector<std::string> driver_flags(const Vendor& vendor, const Job& job);

/// The status of a job with a refused flag.
std::string not_passed_on(std::string_view flag);

}  // namespace winnow::backend::opencl
