#include "backends/cuda/toolkit.hpp"

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "backends/cuda/driver.hpp"
#include "os/environment.hpp"

namespace winnow::backend::cuda {
namespace {

namespace fs = std::filesystem;

bool exists(const fs::path& path) {
    std::error_code absent;
    return fs::exists(path, absent);
}

bool driver_is_older_than_13() {
    try {
        return driver().version < 13000;
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::string> toolkit_roots() {
    std::vector<std::string> roots;
    for (const char* name : {"CUDA_HOME", "CUDA_PATH"}) {
        if (const auto root = os::variable(name)) {
            roots.push_back(*root);
        }
    }
    roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda"});
    return roots;
}

}  // namespace

os::Library open_nvrtc() {
    if (const auto named = os::variable("WINNOW_NVRTC")) {
        try {
            return os::Library{*named};
        } catch (const Error& cause) {
            throw Error{fmt::format("WINNOW_NVRTC does not name a library that loads ({})", cause.what())};
        }
    }
    const std::vector<std::string> roots = toolkit_roots();
    std::vector<std::string> candidates;
    for (const int major : driver_is_older_than_13() ? std::array{12, 13} : std::array{13, 12}) {
        const std::string name = fmt::format("libnvrtc.so.{}", major);
        candidates.push_back(name);
        for (const fs::path root : roots) {
            for (const char* folder : {"lib64", "lib"}) {
                if (cuda::exists(root / folder / name)) {
                    candidates.push_back(root / folder / name);
                }
            }
        }
    }
    try {
        return os::Library{candidates};
    } catch (const Error& cause) {
        throw Error{
            fmt::format("NVRTC 12 or 13 is not on the library path, nor under {}: install it, or set CUDA_HOME ({})",
                        fmt::join(roots, ", "), cause.what())};
    }
}

void preload_builtins(const fs::path& nvrtc, std::string_view version) {
    const fs::path builtins = nvrtc.parent_path() / fmt::format("libnvrtc-builtins.so.{}", version);
    if (cuda::exists(builtins)) {
        [[maybe_unused]] const os::Library kept_open{builtins.string()};
    }
}

std::vector<fs::path> toolkit_include_folders(const fs::path& nvrtc) {
    const fs::path above = nvrtc.parent_path().parent_path();
    if (above.filename() == "cuda_nvrtc") {  // The wheels of CUDA 12 have a folder each.
        std::vector<fs::path> folders;
        for (const char* wheel : {"cuda_runtime", "cuda_cccl", "cuda_nvcc", "curand"}) {
            if (const fs::path folder = above.parent_path() / wheel / "include"; cuda::exists(folder)) {
                folders.push_back(folder);
            }
        }
        return folders;
    }
    for (const fs::path& folder : {above / "include", above.parent_path() / "include"}) {
        // Since CUDA 13, CUB, Thrust and libcu++ have a folder of their own.
        if (cuda::exists(folder / "cccl")) {
            return {folder, folder / "cccl"};
        }
        if (cuda::exists(folder / "cuda_fp16.h")) {
            return {folder};
        }
    }
    return {};
}

}  // namespace winnow::backend::cuda
