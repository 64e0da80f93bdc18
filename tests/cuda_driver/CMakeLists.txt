# The stand-ins stay out of the build's lib/, where every other program would find them.
add_library(winnow_test_libcuda SHARED stand_ins/cuda.cpp)
add_library(winnow_test_libnvrtc MODULE stand_ins/nvrtc.cpp)
foreach(library winnow_test_libcuda winnow_test_libnvrtc)
    target_include_directories(${library} SYSTEM PUBLIC ${WINNOW_CUDA_INCLUDE_DIR})
    set_target_properties(${library} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} CXX_VISIBILITY_PRESET default)
endforeach()
set_target_properties(winnow_test_libcuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

winnow_test(cuda_driver SOURCES ../driver/child.cpp faults.cpp installations.cpp signals.cpp variables.cpp
    USES winnow winnow_test_libcuda)
add_dependencies(test_cuda_driver winnow_test_libnvrtc)
# This folder has no .icd file, so the children see no OpenCL driver.
target_compile_definitions(test_cuda_driver PRIVATE
    WINNOW_ICD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/" WINNOW_LONE_NVRTC="$<TARGET_FILE:winnow_test_libnvrtc>")
# An RPATH, unlike a RUNPATH, comes before a real driver in LD_LIBRARY_PATH.
target_link_options(test_cuda_driver PRIVATE LINKER:--disable-new-dtags)
