#pragma once

// OpenCL 1.2 through OpenCL-CLHPP, whose `::cl*` calls reach the ICD loader through the forwarders in driver.cpp.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <string>
#include <string_view>

#include "backends/opencl/vendors.hpp"

namespace winnow::backend::opencl {

/// Opens the ICD loader. Throws an Error if there is none.
void load_driver();

/// "CL_INVALID_VALUE (-30)".
std::string status_text(cl_int status);

/// Throws OutOfMemory, or else a DriverError.
[[noreturn]] void fail(cl_int status, std::string_view call);

inline void check(cl_int status, std::string_view call) {
    if (status != CL_SUCCESS) {
        fail(status, call);
    }
}

/// Calls `make(&status)`, as the constructors of OpenCL-CLHPP take it, and checks the status.
template <class Make>
auto checked(std::string_view call, const Make& make) {
    cl_int status = CL_SUCCESS;
    auto result = make(&status);
    check(status, call);
    return result;
}

template <cl_uint Name, class Object>
auto query(const Object& object, std::string_view call) {
    return checked(call, [&](cl_int* status) { return object.template getInfo<Name>(status); });
}

template <cl_uint Name>
auto query(const cl::Device& device) {
    return query<Name>(device, "clGetDeviceInfo");
}

template <cl_uint Name>
auto query(const cl::Platform& platform) {
    return query<Name>(platform, "clGetPlatformInfo");
}

cl::Platform platform_of(const cl::Device& device);
DeviceType type_of(const cl::Device& device);
Vendor vendor_of(const cl::Device& device);

/// The point after all that `queue` has got so far.
cl::Event enqueue_marker(const cl::CommandQueue& queue);
void enqueue_wait(const cl::CommandQueue& queue, const cl::Event& event);

/// Without the blanks and NULs that drivers pad their strings with.
std::string tidy(std::string_view text);

}  // namespace winnow::backend::opencl
