// Where each kind of installation keeps NVRTC's headers.

#include "backends/cuda/toolkit.hpp"

#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

std::string folders_for(const std::string& nvrtc, std::initializer_list<const char*> headers) {
    const Folder root;
    for (const char* header : headers) {
        root.write(header, "");
    }
    std::string found;
    for (const std::filesystem::path& folder : backend::cuda::toolkit_include_folders(root.write(nvrtc, ""))) {
        found += folder.lexically_relative(root.path()).string() + ' ';
    }
    return found;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(toolkit)

BOOST_AUTO_TEST_CASE(the_wheels_of_cuda_12_each_have_a_folder) {
    const std::string nvrtc = "cuda_nvrtc/lib/libnvrtc.so.12";
    BOOST_TEST(folders_for(nvrtc, {"cuda_nvrtc/include/nvrtc.h", "cuda_runtime/include/cuda_fp16.h",
                                   "cuda_cccl/include/cub/cub.cuh", "cuda_nvcc/include/crt/mma.h",
                                   "curand/include/curand_kernel.h", "cu13/include/cuda_fp16.h"}) ==
               "cuda_runtime/include cuda_cccl/include cuda_nvcc/include curand/include ");
    BOOST_TEST(folders_for(nvrtc, {"cuda_cccl/include/cub/cub.cuh"}) == "cuda_cccl/include ");
}

BOOST_AUTO_TEST_CASE(the_wheels_of_cuda_13_share_one_and_take_nothing_from_12) {
    const std::string nvrtc = "cu13/lib/libnvrtc.so.13";
    BOOST_TEST(folders_for(nvrtc, {"cu13/include/cccl/cub/cub.cuh"}) == "cu13/include cu13/include/cccl ");
    BOOST_TEST(folders_for(nvrtc, {"cuda_runtime/include/cuda_fp16.h"}) == "");
}

BOOST_AUTO_TEST_CASE(nvidias_and_debians_packages_have_one_folder) {
    BOOST_TEST(folders_for("cuda/lib64/libnvrtc.so.12", {"cuda/include/cuda_fp16.h"}) == "cuda/include ");
    BOOST_TEST(folders_for("usr/lib/x86_64-linux-gnu/libnvrtc.so.12", {"usr/include/cuda_fp16.h"}) == "usr/include ");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
