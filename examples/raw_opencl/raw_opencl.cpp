// A program on Khronos's C++ bindings, to which three lines add winnow's filter. It ports nothing else.

#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <iostream>

#include <winnow/interop/opencl.hpp>  // 1

int main() {
    const cl::Device device = cl::Device::getDefault();
    const cl::Program program{R"(kernel void clear(global float* x) {
    x[get_global_id(0)] == 0;
})"};
    const cl_int status = program.build({device});

    const winnow::Log log = winnow::opencl::build_log(program(), device(), {.source_name = "clear.cl"});  // 2
    std::cerr << log.text();                                                                              // 3

    return status == CL_SUCCESS ? 0 : 1;
}
