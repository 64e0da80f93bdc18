#pragma once

#include <string_view>

namespace winnow::backend::opencl {

/// What to add to a compile so that the driver's own cache cannot spoil the log.
enum class Salt {
    none,
    digest,  // PoCL 3.1 and 7.1 hash the preprocessed text, and replay a log with stale positions.
    unique,  // NVIDIA's driver 580 logs nothing for a source, or for PTX, that it has compiled before.
};

/// Which of the raw flags that a driver does not know it refuses by itself.
enum class FlagCheck {
    full,
    dashed,  // Rusticl 22.3 crashes on a word without a dash.
    none,    // Oclgrind 21.10 does too, and ignores the others.
};

/// How one vendor's driver differs from the others. What its messages mean is in rules/.
struct Vendor {
    std::string_view id;
    std::string_view platform{};  // Part of the platform's name.
    bool gpu_only = false;
    bool writes_to_stderr = false;  // Clang's "1 warning generated."
    Salt salt = Salt::none;
    bool assembles_ptx = false;           // Its binaries are PTX, which is assembled at each load.
    bool understates_group_size = false;  // NVIDIA's driver 580 says 256 for kernels that run with 1024.
    bool links_late = false;              // Oclgrind 21.10 finds an undefined function only when it makes the kernel.
    std::string_view remarks_flag{};
    std::string_view debug_flag = "-g";
    std::string_view prelude{};
    FlagCheck flag_check = FlagCheck::full;
};

/// The platform decides, as a device's own name and vendor may be those of the CPU that it runs on.
const Vendor& vendor_of(std::string_view platform_name, bool is_gpu);

}  // namespace winnow::backend::opencl
