#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backends/compilation.hpp"
#include "backends/opencl/driver.hpp"
#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

/// As clCompileProgram takes them.
struct EmbeddedHeaders {
    std::span<const cl_program> programs{};
    const char** names = nullptr;

    /// The name and the text of each.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> texts() const;
};

/// What the driver tells of a program that other code made with the raw API, on one device.
struct ForeignBuild {
    /// Throws a DriverError for a wrong handle. The program must outlive this.
    ForeignBuild(cl_program its_program, cl_device_id its_device);

    struct Check {
        std::string log;
        unsigned lines_before;  // What the log adds to the number of each line of the source,
        unsigned last_line;     // and the last number that can be the source's.
    };

    [[nodiscard]] bool has_ended() const { return status == CL_BUILD_SUCCESS || status == CL_BUILD_ERROR; }

    /// Whether `check` could tell more than `log`: of `warnings`, or because the driver may have lost or cached the
    /// log.
    [[nodiscard]] bool needs_check(const Options& warnings) const;
    /// Has the compiler's front end read a copy of the source, with `warnings` on. The program stays as it is. The log
    /// ends in an error in winnow's own text.
    [[nodiscard]] Check check(const Options& warnings, const EmbeddedHeaders& headers) const;

    cl_program program;
    cl_device_id device;
    cl_build_status status;
    Vendor vendor;
    std::string driver_version;
    std::string source;  // Empty for a program that was linked, or made of a binary.
    std::string options;
    std::string log;
};

}  // namespace winnow::backend::opencl
