#pragma once

// It calls the NVRTC that the application links, since only that one can read the application's program.

#include <nvrtc.h>

#include <cstddef>
#include <string>

#include <winnow/filter.hpp>

namespace winnow::cuda {

/// The filtered log of a program that was compiled with NVRTC's own API. Throws a DriverError if there is none.
[[nodiscard]] inline Log build_log(nvrtcProgram program, FilterOptions options = {}) {
    const auto check = [](nvrtcResult status) {
        if (status != NVRTC_SUCCESS) {
            throw DriverError{std::string{"cannot read the program's log: "} + nvrtcGetErrorString(status), status};
        }
    };
    std::size_t size = 0;
    check(nvrtcGetProgramLogSize(program, &size));
    std::string text(size, '\0');
    check(nvrtcGetProgramLog(program, text.data()));
    text.erase(text.find_last_not_of('\0') + 1);

    int major = 0;
    int minor = 0;
    check(nvrtcVersion(&major, &minor));
    if (options.vendor.empty()) {
        options.vendor = "nvrtc";
    }
    if (options.driver_version.empty()) {
        options.driver_version = std::to_string(major) + '.' + std::to_string(minor);
    }
    return filter_log(text, options);
}

}  // namespace winnow::cuda
