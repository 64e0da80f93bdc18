#include "runtime/selector.hpp"

#include <boost/test/unit_test.hpp>

namespace winnow::runtime {
namespace {

/// Two GPUs that both backends list, one that OpenCL alone does, a Xeon Phi, and a CPU.
const std::vector<DeviceInfo> node{
    {.id = "cuda:0", .backend = "cuda", .name = "NVIDIA H200", .vendor = "nvrtc", .type = DeviceType::gpu, .uuid = "a"},
    {.id = "cuda:1", .backend = "cuda", .name = "NVIDIA H200", .vendor = "nvrtc", .type = DeviceType::gpu, .uuid = "b"},
    {.id = "opencl:0",
     .backend = "opencl",
     .name = "AMD EPYC @ 2.2GHz",
     .vendor = "intel-cpu",
     .type = DeviceType::cpu},
    {.id = "opencl:1", .backend = "opencl", .name = "Xeon Phi", .vendor = "intel-cpu", .type = DeviceType::accelerator},
    {.id = "opencl:2",
     .backend = "opencl",
     .name = "NVIDIA H200",
     .vendor = "nvidia-opencl",
     .type = DeviceType::gpu,
     .uuid = "b"},
    {.id = "opencl:3",
     .backend = "opencl",
     .name = "NVIDIA H200",
     .vendor = "nvidia-opencl",
     .type = DeviceType::gpu,
     .uuid = "a"},
    {.id = "opencl:4", .backend = "opencl", .name = "Arc", .vendor = "intel-gpu", .type = DeviceType::gpu},
};

/// Intel's packages of 2023 install the emulator beside the CPU's runtime.
const std::vector<DeviceInfo> workstation{
    {.id = "opencl:0", .backend = "opencl", .name = "Oclgrind Simulator", .vendor = "oclgrind"},
    {.id = "opencl:1",
     .backend = "opencl",
     .name = "Intel(R) FPGA Emulation Device",
     .vendor = "intel-cpu",
     .type = DeviceType::accelerator},
    {.id = "opencl:2", .backend = "opencl", .name = "Intel(R) Xeon(R) Gold", .vendor = "intel-cpu"},
};

std::string chosen(std::string_view selector, unsigned rank = 0, std::span<const DeviceInfo> present = node) {
    std::vector<const DeviceInfo*> devices;
    devices.reserve(present.size());
    for (const DeviceInfo& device : present) {
        devices.push_back(&device);
    }
    for (const Term& term : parse_selector(selector)) {
        if (const auto index = choose(term, devices, rank)) {
            return present[*index].id;
        }
    }
    return "none";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(selectors)

BOOST_AUTO_TEST_CASE(the_best_match_wins) {
    BOOST_TEST(chosen("") == "cuda:0");
    BOOST_TEST(chosen("OpenCL") == "opencl:2");
    BOOST_TEST(chosen("intel-cpu") == "opencl:1");
    BOOST_TEST(chosen("CPU") == "opencl:0");
    BOOST_TEST(chosen("h200") == "cuda:0");
    BOOST_TEST(chosen("epyc @ 2") == "opencl:0");
    BOOST_TEST(chosen(" cuda:7, ,accelerator,gpu") == "opencl:1");
}

BOOST_AUTO_TEST_CASE(a_vendor_id_is_never_part_of_a_name) {
    BOOST_TEST(chosen("amd") == "none");
    BOOST_TEST(chosen("amd epyc") == "opencl:0");
}

BOOST_AUTO_TEST_CASE(ranks_spread_over_the_hardware) {
    std::string ids;
    for (unsigned rank = 0; rank < 4; ++rank) {
        ids += chosen("@rank", rank) + ' ';
    }
    BOOST_TEST(ids == "cuda:0 cuda:1 opencl:4 cuda:0 ");
    BOOST_TEST(chosen("nvidia-opencl@RANK", 1) == "opencl:3");
    BOOST_TEST(chosen("gpu", 1) == "cuda:0");
}

BOOST_AUTO_TEST_CASE(an_emulator_is_chosen_last_or_by_name) {
    for (const char* selector : {"", "opencl", "cpu", "intel-cpu", "intel", "gpu,accelerator,cpu", "@rank"}) {
        BOOST_TEST(chosen(selector, 1, workstation) == "opencl:2", selector);
    }
    for (const char* selector : {"accelerator", "gpu,accelerator", "fpga,cpu", "opencl:1,cpu"}) {
        BOOST_TEST(chosen(selector, 0, workstation) == "opencl:1", selector);
    }
    BOOST_TEST(chosen("oclgrind,cpu", 0, workstation) == "opencl:0");
    BOOST_TEST(chosen("", 0, std::span{workstation}.first(2)) == "opencl:1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::runtime
