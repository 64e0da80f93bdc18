winnow_module(opencl
    SOURCES backend.cpp compiler.cpp configuration.cpp context.cpp device.cpp driver.cpp failures.cpp flags.cpp
            installed_drivers.cpp kernel.cpp memory.cpp module.cpp pocl.cpp prelude.cpp signatures.cpp stream.cpp
            sub_buffers.cpp vendors.cpp
    USES winnow_seam)
target_include_directories(winnow_opencl SYSTEM PRIVATE ${WINNOW_OPENCL_INCLUDE_DIR})
target_compile_definitions(winnow_opencl INTERFACE WINNOW_WITH_OPENCL)
