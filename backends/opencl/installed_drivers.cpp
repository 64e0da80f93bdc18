#include "backends/opencl/installed_drivers.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "backends/opencl/driver.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"
#include "os/library.hpp"
#include "os/signals.hpp"

namespace winnow::backend::opencl {
namespace {

namespace fs = std::filesystem;

/// As ocl-icd finds them: OCL_ICD_VENDORS names a folder of .icd files, one such file, or a library.
std::vector<fs::path> registrations() {
    const fs::path standard = os::variable("OPENCL_VENDOR_PATH").value_or("/etc/OpenCL/vendors");
    const fs::path named = os::variable("OCL_ICD_VENDORS").value_or(standard.string());
    std::vector<fs::path> files;
    std::error_code error;
    if (!fs::is_directory(named, error)) {
        const bool is_in_standard = named.extension() == ".icd" && fs::exists(standard / named, error);
        return named == standard ? files : std::vector{is_in_standard ? standard / named : named};
    }
    for (fs::directory_iterator file{named, error}; !error && file != fs::directory_iterator{}; file.increment(error)) {
        if (file->path().extension() == ".icd") {
            files.push_back(file->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

void try_driver(const fs::path& registration) {
    const std::string text =
        registration.extension() == ".icd" ? os::read_file(registration, 1 << 20) : registration.string();
    const std::string name = tidy(text.substr(0, text.find('\n')));
    if (name.empty()) {
        throw Error{"it names no library"};
    }
    const os::Library library{name};
    void* (*extension)(const char*) = nullptr;
    library.bind(extension, "clGetExtensionFunctionAddress");
    const auto list_platforms = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(extension("clIcdGetPlatformIDsKHR"));
    cl_uint count = 0;
    if (list_platforms == nullptr || list_platforms(0, nullptr, &count) != CL_SUCCESS || count == 0) {
        throw Error{fmt::format("{} offers no platform; its hardware or kernel module may be missing", name)};
    }
}

}  // namespace

std::vector<std::string> explain_dropped_drivers() {
    const os::SignalKeeper signals;
    std::vector<std::string> sentences;
    for (const fs::path& registration : registrations()) {
        try {
            try_driver(registration);
        } catch (const Error& error) {
            sentences.push_back(fmt::format("the driver {} did not load: {}", registration.string(), error.what()));
        }
    }
    return sentences;
}

}  // namespace winnow::backend::opencl
