#include "backends/opencl/pocl.hpp"

#include <fmt/core.h>

#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::backend::opencl {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
    if (const auto named = os::variable("POCL_CACHE_DIR")) {
        return *named;
    }
    const auto home = os::variable("HOME");
    const fs::path base = os::variable("XDG_CACHE_HOME").value_or(home ? *home + "/.cache" : "/tmp");
    return base / "pocl" / (os::variable("POCL_KERNEL_CACHE").value_or("1").starts_with('1') ? "kcache" : "uncached");
}

}  // namespace

std::string pocl_folder_problem() {
    const fs::path folder = cache_folder();
    const std::error_code error = os::why_not_writable(folder);
    return error ? fmt::format("PoCL cannot write to its cache folder '{}' ({}): name another in POCL_CACHE_DIR",
                               folder.string(), error.message())
                 : "";
}

std::string pocl_launch_advice() {
    const std::string problem = pocl_folder_problem();
    return !problem.empty()
               ? problem
               : fmt::format(
                     "PoCL compiles and links a kernel as it is launched, which takes a working linker (ld, found "
                     "through COMPILER_PATH and PATH), and room and the right to execute in '{}'. POCL_DEBUG=error "
                     "shows its reason",
                     cache_folder().string());
}

}  // namespace winnow::backend::opencl
