#include "backends/cuda/checks.hpp"

#include <array>

#include <fmt/core.h>

namespace winnow::backend::cuda {
namespace {

/// NVRTC's numbers for a check, if it keeps them to itself or the translator of OpenCL C turns them off.
struct Numbers {
    std::string_view check;
    std::string_view in_cuda_cpp;
    std::string_view in_opencl_c;
};

constexpr auto silent_checks = std::to_array<Numbers>({
    {"constant-comparison", "", "186, 514"},
    {"empty-body", "1813", "1813"},
    {"sign-compare", "1873", "1873"},
    {"sign-conversion", "", "68"},
    {"unreachable-code", "111", "111, 128"},
    {"unused-parameter", "826", "826"},
});

}  // namespace

bool wants_lossy_conversions(const Options& options) {
    return options.all_warnings || options.wants("lossy-conversion");
}

std::string check_pragmas(Language language, const Options& options) {
    std::string text = wants_lossy_conversions(options) ? "// Lossy conversions are reported.\n" : "";
    for (const Numbers& silent : silent_checks) {
        const std::string_view numbers = language == Language::cuda_cpp ? silent.in_cuda_cpp : silent.in_opencl_c;
        if (!numbers.empty() && options.wants(silent.check)) {
            text += fmt::format("#pragma nv_diag_warning {}\n", numbers);
        }
    }
    return text;
}

}  // namespace winnow::backend::cuda
