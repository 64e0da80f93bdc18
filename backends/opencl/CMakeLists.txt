# What is known of each vendor's compiler. It needs no OpenCL header, and the offline compilers use it too.
winnow_module(opencl_vendors SOURCES configuration.cpp flags.cpp prelude.cpp vendors.cpp USES winnow_seam)
if(NOT WINNOW_OPENCL)
    return()
endif()

winnow_module(opencl
    SOURCES backend.cpp compiler.cpp context.cpp device.cpp driver.cpp failures.cpp installed_drivers.cpp kernel.cpp
            memory.cpp module.cpp pocl.cpp signatures.cpp stream.cpp sub_buffers.cpp
    USES winnow_opencl_vendors)
target_include_directories(winnow_opencl SYSTEM PRIVATE ${WINNOW_OPENCL_INCLUDE_DIR})
target_compile_definitions(winnow_opencl INTERFACE WINNOW_WITH_OPENCL)
