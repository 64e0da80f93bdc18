#include <fmt/core.h>
#include <winnow/detail/native.hpp>

#include "tools/helpers.hpp"

namespace winnow::test {
namespace {

/// A number that no two of the tested vendors share.
constexpr std::string_view vendor_macro = R"(
#if defined(WINNOW_BACKEND_CUDA)
#define VENDOR 1
#elif defined(cl_nv_pragma_unroll)
#define VENDOR 2
#elif defined(POCL_DEVICE_ADDRESS_BITS)
#define VENDOR 3
#else
#define VENDOR 4
#endif
)";

int number_of(const Device& device) {
    const std::string& vendor = device.info().vendor;
    return vendor == "nvrtc" ? 1 : vendor == "nvidia-opencl" ? 2 : vendor == "pocl" ? 3 : 4;
}

int kernels = 0;

/// Calls `test` with each device of another vendor. A kernel is reported once, so K in `text` gets a new name each
/// time.
template <class Test>
void against_each_other(const Device& device, std::string_view text, const Test& test) {
    const int before = kernels;
    for (const Device& other : devices()) {
        if (number_of(other) != number_of(device)) {
            BOOST_TEST_CONTEXT("against " << other.info().id) {
                const Variable compare{"WINNOW_COMPARE", other.info().id};
                test(other, only_kernel(device, fmt::format("{}#define K k{}\n{}", vendor_macro, ++kernels, text)));
            }
        }
    }
    if (kernels == before) {
        skip("there is no device of another vendor");
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(compare)

DEVICE_TEST(the_first_real_difference_is_reported_and_the_results_stay) {
    constexpr const char* text = R"(kernel void K(global const float* x, global float* y, float error) {
        const size_t i = get_global_id(0);
        y[i] = x[i] * (1 + VENDOR * 1e-6f) + (i == 7 || i == 9 ? VENDOR * error : 0); })";
    against_each_other(device, text, [&](const Device& other, const Kernel& kernel) {
        Reports reports;
        const Queue compared{device};
        const Buffer<float> x = compared.upload(std::vector<float>(100, 1));
        const Buffer<float> y = compared.allocate<float>(100);
        compared.launch(kernel, {.global = 100}, x, y, 0.0F);
        BOOST_TEST(reports.take() == "");

        queue_with(device, "WINNOW_COMPARE_TOLERANCE", "0.2").launch(kernel, {.global = 100}, x, y, 0.01F);
        queue_with(device, "WINNOW_UNCHECKED", "k*").launch(kernel, {.global = 100}, x, y, 1.0F);
        BOOST_TEST(reports.take() == "");

        compared.fill(x, 0);
        compared.launch(kernel, {.global = 100}, x, y, 8.0F);
        const int ours = 8 * number_of(device);
        const int theirs = 8 * number_of(other);
        const std::string report = reports.take();
        BOOST_TEST(contains(
            report,
            fmt::format("winnow: warning: launch 4 of kernel '{0}' on {1} has other results on {2}: "
                        "argument 2 (y), element 7, is {3} on {1} and {4} on {2}: a distance of {5}, ",
                        kernel.name(), device.info().id, other.info().id, ours, theirs, std::abs(ours - theirs))));
        BOOST_TEST(report.ends_with("2 of its 100 elements differ\n"));
        BOOST_TEST(compared.download(y)[7] == ours);
        compared.launch(kernel, {.global = 100}, x, y, 9.0F);
        BOOST_TEST(reports.take() == "");
    });
}

DEVICE_TEST(members_are_compared_as_what_they_are_and_padding_is_not) {
    constexpr const char* text = R"(typedef struct { char tag; float3 v; long count; } Cell;
        kernel void K(global Cell* cells, local float* scratch, global int* none, long error) {
            for (int i = 0; i < sizeof(Cell); ++i) ((global char*)&cells[1])[i] = VENDOR;
            scratch[0] = 1 + VENDOR * 1e-6f;
            cells[1].tag = none == 0;
            cells[1].v.x = cells[1].v.y = cells[1].v.z = scratch[0];
            cells[1].count = (1L << 60) + VENDOR * error; })";
    against_each_other(device, text, [&](const Device& /*other*/, const Kernel& kernel) {
        Reports reports;
        const Queue compared{device};
        const auto cells = compared.allocate<std::array<char, 48>>(200);
        compared.launch(kernel, {.global = 1}, cells.view(32, 2), Local<float>{4}, nullptr, 0);
        BOOST_TEST(reports.take() == "");
        compared.launch(kernel, {.global = 1}, cells.view(32, 2), Local<float>{4}, nullptr, 1);
        const std::string report = reports.take();
        BOOST_TEST(contains(report, fmt::format("(cells), element 1.count, is {} on", (1L << 60) + number_of(device))));
        BOOST_TEST(contains(report, "a distance of "));
        BOOST_TEST(!contains(report, "a distance of 0"));
    });
}

DEVICE_TEST(images_are_compared) {
    if (!device.supports(Feature::images)) {
        skip("it has no images");
    }
    constexpr const char* text =
        R"(kernel void K(read_only image2d_t in, sampler_t how, write_only image2d_t out, float error) {
        const int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, read_imagef(in, how, at) + (float4)(0, at.x == 3 && at.y == 1 ? VENDOR * error : 0, 0, 0)); })";
    against_each_other(device, text, [&](const Device& /*other*/, const Kernel& kernel) {
        Reports reports;
        const Queue compared{device};
        const Image in = compared.allocate_image({}, {5, 2});
        const Image out = compared.allocate_image({Channels::rgba, ChannelType::unorm8}, {5, 2});
        compared.fill(in, {0.1, 0.2, 0.3, 1});
        compared.launch(kernel, {.global = {5, 2}}, in, Sampler{}, out, 0.001F);
        BOOST_TEST(reports.take() == "");
        compared.launch(kernel, {.global = {5, 2}}, in, Sampler{}, out, 0.1F);
        BOOST_TEST(contains(reports.take(), "argument 3 (out), pixel {3, 1}[1], is "));
    });
}

DEVICE_TEST(what_goes_wrong_on_the_second_device_spares_the_application) {
    const std::string refused = fmt::format(
        "#if VENDOR != {}\n#error not here\n#endif\n"
        "kernel void K(global int* x) {{ x[0] = 1; }}",
        number_of(device));
    against_each_other(device, refused, [&](const Device& other, const Kernel& kernel) {
        Reports reports;
        Queue{device}.launch(kernel, {.global = 1}, queue.allocate<int>(1));
        BOOST_TEST(contains(reports.take(), "is not compared, as it cannot run on " + other.info().id));
    });
    against_each_other(device, "kernel void K(global int* x, int own) { x[VENDOR == own ? 0 : 500] = 1; }",
                       [&](const Device& /*other*/, const Kernel& kernel) {
                           Reports reports;
                           Queue{device}.launch(kernel, {.global = 1}, queue.allocate<int>(1), number_of(device));
                           BOOST_TEST(contains(reports.take(), "and there wrote to argument 1 (x), element 500, past"));
                       });
}

DEVICE_TEST(a_selector_that_fits_both_takes_the_other) {
    if (devices().size() != 2 || devices().front().info().type != devices().back().info().type ||
        number_of(devices().front()) == number_of(devices().back())) {
        skip("it needs just two devices, of one type and two vendors");
    }
    Reports reports;
    const Kernel kernel =
        only_kernel(device, fmt::format("{} kernel void tell(global int* x) {{ *x = VENDOR; }}", vendor_macro));
    queue_with(device, "WINNOW_COMPARE", device.info().type == DeviceType::cpu ? "cpu" : "gpu")
        .launch(kernel, {.global = 1}, queue.allocate<int>(1));
    BOOST_TEST(contains(reports.take(), "has other results"));
}

BACKEND_TEST(a_launch_with_a_pointer_in_a_struct_is_not_repeated, "cuda") {
    struct Target {
        std::uint64_t address;
    };
    Reports reports;
    const Queue compared = queue_with(device, "WINNOW_COMPARE", device.info().id);
    const Kernel bump =
        device.build(Source::cuda("struct Target { int* x; }; __global__ void bump(Target t) { ++*t.x; }"))
            .kernel("bump");
    const Buffer<int> x = compared.upload(std::vector{0});
    compared.launch(bump, {.global = 1, .local = 1},
                    Target{detail::native_memory("cuda", compared, detail::Access::part(x))});
    BOOST_TEST(contains(reports.take(), "argument 1 (t) holds a pointer to the device's memory"));
    BOOST_TEST(compared.download(x)[0] == 1);
}

DEVICE_TEST(a_kernel_prints_once) {
    const Variable compare{"WINNOW_COMPARE", devices().back().info().id};
    const Finished finished = run_faulty("greet", device);
    BOOST_TEST(finished.out + finished.err == "hello 7\n");
}

BACKEND_TEST(a_programs_variables_go_with_it, "cuda") {
    Reports reports;
    const Queue compared = queue_with(device, "WINNOW_COMPARE", device.info().id);
    const Program program = device.build(Source::cuda(R"(#include <cstdio>
        __constant__ float weight;
        __global__ void weigh(float* x) {
            extern __shared__ float room[];
            room[0] = weight;
            x[0] *= room[0];
            if (x[0] < 0) std::printf("negative\n");
        })"));
    compared.fill(program.variable<float>("weight"), 3);
    const Buffer<float> x = compared.upload(std::vector{2.0F});
    compared.launch(program.kernel("weigh"), {.global = 1, .local = 1}, x, Local<float>{1});
    BOOST_TEST(reports.take() == "");
    BOOST_TEST(compared.download(x)[0] == 6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
