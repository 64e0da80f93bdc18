#include "backends/backend.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "backends/opencl/device.hpp"
#include "backends/opencl/installed_drivers.hpp"
#include "backends/opencl/pocl.hpp"
#include "backends/opencl/vendors.hpp"
#include "os/environment.hpp"
#include "os/signals.hpp"
#include "os/thread_stacks.hpp"

namespace winnow::backend {
namespace opencl {
namespace {

std::vector<cl::Device> devices_of(const cl::Platform& platform) {
    const std::string version = tidy(query<CL_PLATFORM_VERSION>(platform));
    if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1")) {
        throw Error{fmt::format("it has {}, and winnow needs 1.2", version)};
    }
    std::vector<cl::Device> devices;
    if (const cl_int status = platform.getDevices(CL_DEVICE_TYPE_ALL, &devices); status != CL_DEVICE_NOT_FOUND) {
        check(status, "clGetDeviceIDs");
    }
    if (devices.empty()) {
        const bool is_pocl = vendor_of(query<CL_PLATFORM_NAME>(platform), DeviceType::cpu).id == "pocl";
        const std::string problem = is_pocl ? pocl_folder_problem() : "";
        throw Error{problem.empty() ? "it found no hardware" : problem};
    }
    return devices;
}

class Backend final : public backend::Backend {
public:
    std::vector<std::unique_ptr<Device>> discover() override {
        const os::SignalKeeper signals;
        // The ICD loader of CUDA 13.0 cuts this list at its first colon, in place, and so for child processes too.
        const os::VariableKeeper drivers{"OCL_ICD_FILENAMES"};
        // PoCL starts its workers now, and a work-group's private memory has to fit on the stack of one.
        const os::LargeThreadStacks stacks{std::size_t{128} << 20U};
        load_driver();
        has_loader_ = true;
        std::vector<cl::Platform> platforms;
        if (const cl_int status = cl::Platform::get(&platforms); status != CL_PLATFORM_NOT_FOUND_KHR) {
            check(status, "clGetPlatformIDs");
        }
        if (platforms.empty()) {
            throw Error{"the ICD loader found no driver: install one, such as pocl-opencl-icd"};
        }
        std::vector<std::unique_ptr<Device>> devices;
        for (const cl::Platform& platform : platforms) {
            noting_failure(platform, [&] {
                for (const cl::Device& device : devices_of(platform)) {
                    noting_failure(platform, [&] { devices.push_back(make_device(device, {})); });
                }
            });
        }
        return devices;
    }

    [[nodiscard]] std::vector<std::string> broken_drivers() const override {
        std::vector<std::string> sentences = has_loader_ ? explain_dropped_drivers() : std::vector<std::string>{};
        sentences.insert(sentences.end(), useless_platforms_.begin(), useless_platforms_.end());
        return sentences;
    }

    std::unique_ptr<Device> adopt(Native context, Native device) override {
        if (context == 0 || device == 0) {
            throw Error{"cannot adopt a null context or device"};
        }
        cl::Context adopted{reinterpret_cast<cl_context>(context), true};
        const std::vector<cl::Device> members = query<CL_CONTEXT_DEVICES>(adopted, "clGetContextInfo");
        const auto member = std::ranges::find(members, reinterpret_cast<cl_device_id>(device), &cl::Device::get);
        if (member == members.end()) {
            throw Error{"cannot adopt a device with a context that it is not in"};
        }
        return make_device(*member, std::move(adopted));
    }

private:
    template <class Action>
    void noting_failure(const cl::Platform& platform, const Action& action) {
        try {
            action();
        } catch (const Error& cause) {
            useless_platforms_.push_back(fmt::format("the platform '{}' is missing a device: {}",
                                                     tidy(platform.getInfo<CL_PLATFORM_NAME>()), cause.what()));
        }
    }

    bool has_loader_ = false;
    std::vector<std::string> useless_platforms_;
};

}  // namespace
}  // namespace opencl

std::unique_ptr<Backend> make_opencl() {
    return std::make_unique<opencl::Backend>();
}

}  // namespace winnow::backend
