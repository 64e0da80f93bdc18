// Builds and runs one revealing kernel under several sets of options, and prints all that can be observed.
//
// Usage: subject SELECTOR OPTIONS...      Each OPTIONS is a list of words, which are raw flags if they start with a
// dash.

#include <cstdint>
#include <iostream>
#include <sstream>

#include <winnow/winnow.hpp>

namespace {

using namespace winnow;

constexpr const char* text = R"(
#ifndef GAIN
#define GAIN 1
#endif
#warning seen by the preprocessor
typedef float real;
static real twice(real a) { return a + a; }
__kernel void reveal(__global real* x, __global uint* out) {
    int spare;
    if (x[0] < 0) out[0] = 1 / 0;
    out[0] = GAIN;
    out[1] = __OPENCL_C_VERSION__ + sizeof(0.1);
    out[2] = as_uint(x[0] * x[1]);
    out[3] = as_uint(x[2] * x[2] - x[3]);
    out[4] = as_uint(twice(x[3]) / x[4]);
    out[5] = as_uint(sin(x[4]) + sqrt(x[4]));
    out[6] = as_uint((x[2] + x[5]) - x[5]);
#ifdef __FAST_RELAXED_MATH__
    out[7] = 1;
#endif
}
#ifdef MANY
#define MORE(n) __kernel void more##n(__global int* x) { *x = n; }
MORE(1) MORE(2) MORE(3) MORE(4) MORE(5) MORE(6) MORE(7) MORE(8)
#endif
)";

BuildOptions options_from(const std::string& list) {
    BuildOptions options;
    std::istringstream words{list};
    for (std::string word; words >> word;) {
        options.fast_math |= word == "fast_math";
        options.debug_info |= word == "debug_info";
        options.warnings = word == "all_warnings" ? Warnings::all : options.warnings;
        options.opencl_standard = word == "cl3_0" ? OpenclStandard::cl3_0 : options.opencl_standard;
        if (word == "many_kernels") {
            options.defines.emplace_back("MANY");
        } else if (word.starts_with('-')) {
            options.opencl_flags.push_back(word);
            options.cuda_flags.push_back(word);
        }
    }
    return options;
}

/// Says whether it was cached.
bool observe(const Device& device, const std::string& name, const BuildOptions& options) {
    const Program program = device.build(Source::opencl(text, name), options);
    const Queue queue{device};
    const Buffer<float> x = queue.upload(std::vector{1e-30F, 1e-10F, 1.0001F, 1.0002F, 7e5F, 1e9F});
    const Buffer<std::uint32_t> out = queue.upload(std::vector<std::uint32_t>(8));
    queue.launch(program.kernel("reveal"), {.global = 1}, x, out);
    std::cout << "values";
    for (const std::uint32_t value : queue.download(out)) {
        std::cout << ' ' << value;
    }
    std::cout << '\n' << program.log().text();
    return program.from_cache();
}

}  // namespace

/// The exit status is the number of programs that it had to compile.
int main(int argc, char** argv) {
    const Device device = Device::select(argv[1]);
    int compiled = 0;
    for (int i = 2; i < argc; ++i) {
        try {
            compiled += observe(device, std::to_string(i) + ".cl", options_from(argv[i])) ? 0 : 1;
        } catch (const BuildError&) {
            std::cout << "refused " << argv[i] << '\n';
        }
    }
    return compiled;
}
