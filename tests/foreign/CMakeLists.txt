# The filter alone, with the vendors' libraries that an application would link.
winnow_test(foreign SOURCES c_interface.cpp filter_log.cpp USES winnow_filter)

find_package(OpenCL QUIET)
if(OpenCL_FOUND AND WINNOW_OPENCL)
    winnow_test(foreign_opencl SOURCES opencl.cpp USES winnow_filter winnow winnow_test_sandboxed OpenCL::OpenCL)
else()
    winnow_skipped_test(foreign_opencl "there is no OpenCL loader to link")
endif()

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::nvrtc)
    # CUDA::nvrtc would bring in the driver, which a machine with no GPU lacks.
    winnow_test(foreign_nvrtc SOURCES nvrtc.cpp USES winnow_filter CUDA::toolkit ${CUDA_nvrtc_LIBRARY})
else()
    winnow_skipped_test(foreign_nvrtc "there is no NVRTC to link")
endif()
