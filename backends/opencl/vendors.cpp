#include "backends/opencl/vendors.hpp"

#include <algorithm>
#include <array>

namespace winnow::backend::opencl {

const Vendor& vendor_of(std::string_view platform_name, bool is_gpu) {
    static constexpr auto vendors = std::to_array<Vendor>({
        {.id = "oclgrind",
         .platform = "Oclgrind",
         .writes_to_stderr = true,
         .links_late = true,
         .debug_flag = "",
         .flag_check = FlagCheck::none},
        // On a CPU without AVX-512, PoCL 3.1 warns that each call with a float16 "changes the ABI". It also
        // defines `inline` away, and so would call each `static inline` function of a header unused.
        {.id = "pocl",
         .platform = "Portable Computing Language",
         .writes_to_stderr = true,
         .salt = Salt::digest,
         .prelude = "#pragma clang diagnostic ignored \"-Wpsabi\"\n"
                    "#pragma clang diagnostic ignored \"-Wunused-function\"\n"},
        {.id = "nvidia-opencl",
         .platform = "NVIDIA",
         .writes_to_stderr = true,
         .salt = Salt::unique,
         .assembles_ptx = true,
         .understates_group_size = true,
         .remarks_flag = "-cl-nv-verbose",
         .debug_flag = "-nv-line-info"},
        {.id = "intel-gpu", .platform = "Intel", .gpu_only = true},
        {.id = "intel-cpu", .platform = "Intel"},
        {.id = "amd", .platform = "AMD"},
        {.id = "apple", .platform = "Apple"},
        {.id = "mesa", .platform = "Clover"},
        {.id = "mesa", .platform = "rusticl", .flag_check = FlagCheck::dashed},
        {.id = "arm", .platform = "ARM"},
        {.id = "qualcomm", .platform = "QUALCOMM"},
        {.id = "unknown", .debug_flag = ""},
    });
    return *std::ranges::find_if(vendors, [&](const Vendor& vendor) {
        return platform_name.find(vendor.platform) != std::string_view::npos && (is_gpu || !vendor.gpu_only);
    });
}

}  // namespace winnow::backend::opencl
