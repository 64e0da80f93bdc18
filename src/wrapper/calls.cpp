// What the functions in preload.cpp do. The driver gets each call with the application's own source and options, so it
// makes the same code as without winnow. A call of `::cl…` here reaches the loader.

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include <winnow/export.hpp>

#include "os/exit.hpp"
#include "wrapper/counts_dropped.hpp"
#include "wrapper/verdicts.hpp"

namespace winnow::wrapper {
namespace {

namespace opencl = backend::opencl;

using Notify = void(cl_program, void*);

class Build;

/// A driver or a layer may use OpenCL itself. What it does meanwhile on this thread is passed on as it is.
thread_local const Build* calling = nullptr;

template <class Object>
std::vector<cl_device_id> devices_of(Object object, cl_int (*get)(Object, cl_uint, size_t, void*, size_t*),
                                     cl_uint name) {
    std::size_t size = 0;
    std::vector<cl_device_id> devices;
    if (object != nullptr && get(object, name, 0, nullptr, &size) == CL_SUCCESS) {
        devices.resize(size / sizeof(cl_device_id));
        get(object, name, size, devices.data(), nullptr);
    }
    return devices;
}

std::vector<cl_device_id> devices_of(cl_program program) {
    return devices_of(program, ::clGetProgramInfo, CL_PROGRAM_DEVICES);
}

/// One call that builds, compiles or links, up to the application's callback.
class Build {
public:
    /// `devices` are those that the call may be for, and `chosen` those that it names.
    Build(std::vector<cl_device_id> devices, const cl_device_id* chosen, cl_uint count, Notify* notify, void* data)
        : devices_{std::move(devices)}, notify_{notify}, data_{data} {
        if (chosen != nullptr) {
            std::erase_if(devices_, [&](cl_device_id id) { return std::count(chosen, chosen + count, id) == 0; });
        }
    }

    /// The application may drop these before the build ends.
    void keep_headers(const cl_program* programs, const char** names, cl_uint count) {
        for (cl_uint i = 0; programs != nullptr && names != nullptr && i < count; ++i) {
            headers_.emplace_back(cl::Program{programs[i], true}, names[i] != nullptr ? names[i] : "");
        }
    }

    /// `call(notify, data)` gives the driver's status and the program. The result is the status for the application.
    static cl_int run(std::unique_ptr<Build> owned, cl_int failure, const auto& call) {
        Build& build = *owned;
        if (calling != nullptr) {
            return call(build.notify_, build.data_).first;
        }
        const bool has_callback = build.notify_ != nullptr;
        std::optional<CountsDropped> hidden{std::in_place};
        calling = &build;
        const auto [status, program] = has_callback ? call(on_end, &build) : call(nullptr, build.data_);
        calling = nullptr;
        hidden.reset();
        if (has_callback && !build.ended_in_call_) {
            os::abandon(owned.release());  // Nothing says how often the driver will call back, or when.
            return status;
        }
        const bool is_refused = build.conclude(has_callback ? build.ended_in_call_->get() : program);
        return is_refused && status == CL_SUCCESS ? failure : status;
    }

private:
    /// A callback from within the call waits until the driver has let go of its locks. PoCL releases a program that
    /// failed to link before then.
    static void on_end(cl_program program, void* data) {
        auto& build = *static_cast<Build*>(data);
        if (calling == &build) {
            build.ended_in_call_.emplace(program, true);
        } else {
            build.conclude(program);
        }
    }

    /// Judges the build, calls the application back, and says whether a rule has failed the build.
    bool conclude(cl_program program) {
        std::vector<cl_program> headers;
        std::vector<const char*> names;
        for (const auto& [header, name] : headers_) {
            headers.push_back(header.get());
            names.push_back(name.c_str());
        }
        bool is_refused = false;
        const Build* const outer = std::exchange(calling, this);
        for (cl_device_id device : program != nullptr ? devices_ : std::vector<cl_device_id>{}) {
            const auto verdict = judge(program, device, {headers, names.data()});
            is_refused |= verdict && verdict->is_refused;
        }
        calling = outer;
        headers_.clear();
        if (notify_ != nullptr) {
            notify_(program, data_);
        }
        return is_refused;
    }

    std::vector<cl_device_id> devices_;
    Notify* notify_;
    void* data_;
    std::vector<std::pair<cl::Program, std::string>> headers_;
    std::optional<cl::Program> ended_in_call_;
};

/// Whether rules have failed the program on each device that the driver built it for.
bool is_refused(cl_program program) {
    bool found = false;
    for (cl_device_id device :
         has_refused_any() && calling == nullptr ? devices_of(program) : std::vector<cl_device_id>{}) {
        const auto verdict = verdict_on(program, device);
        if (verdict && !verdict->is_refused) {
            return false;
        }
        found |= verdict.has_value();
    }
    return found;
}

/// As a `clCreate…` fails.
std::nullptr_t fail(cl_int* status, cl_int cause) {
    if (status != nullptr) {
        *status = cause;
    }
    return nullptr;
}

/// As a `clGet…Info` answers.
cl_int answer(const std::string& text, std::size_t room, void* value, std::size_t* size) {
    const std::size_t count = text.size() + 1;
    if (value != nullptr && room < count) {
        return CL_INVALID_VALUE;
    }
    if (value != nullptr) {
        std::memcpy(value, text.c_str(), count);
    }
    if (size != nullptr) {
        *size = count;
    }
    return CL_SUCCESS;
}

}  // namespace

extern "C" {

WINNOW_API cl_int winnow_clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                                        const char* options, Notify* notify, void* data) {
    return Build::run(
        std::make_unique<Build>(devices_of(program), devices, count, notify, data), CL_BUILD_PROGRAM_FAILURE,
        [&](Notify* callback, void* its_data) {
            return std::pair{::clBuildProgram(program, count, devices, options, callback, its_data), program};
        });
}

WINNOW_API cl_int winnow_clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                                          const char* options, cl_uint header_count, const cl_program* headers,
                                          const char** header_names, Notify* notify, void* data) {
    auto build = std::make_unique<Build>(devices_of(program), devices, count, notify, data);
    build->keep_headers(headers, header_names, header_count);
    return Build::run(std::move(build), CL_COMPILE_PROGRAM_FAILURE, [&](Notify* callback, void* its_data) {
        return std::pair{::clCompileProgram(program, count, devices, options, header_count, headers, header_names,
                                            callback, its_data),
                         program};
    });
}

WINNOW_API cl_program winnow_clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                                           const char* options, cl_uint input_count, const cl_program* inputs,
                                           Notify* notify, void* data, cl_int* status) {
    if (inputs != nullptr && std::any_of(inputs, inputs + input_count, is_refused)) {
        return fail(status, CL_INVALID_OPERATION);
    }
    cl_program linked = nullptr;
    auto build = std::make_unique<Build>(devices_of(context, ::clGetContextInfo, CL_CONTEXT_DEVICES), devices, count,
                                         notify, data);
    const cl_int result = Build::run(std::move(build), CL_LINK_PROGRAM_FAILURE, [&](Notify* callback, void* its_data) {
        cl_int own_status = CL_SUCCESS;
        linked =
            ::clLinkProgram(context, count, devices, options, input_count, inputs, callback, its_data, &own_status);
        return std::pair{own_status, linked};
    });
    if (status != nullptr) {
        *status = result;
    }
    return linked;
}

WINNOW_API cl_int winnow_clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                                               size_t room, void* value, size_t* size) {
    if (name == CL_PROGRAM_BUILD_LOG && calling == nullptr) {
        if (const auto verdict = verdict_on(program, device)) {
            return answer(verdict->log, room, value, size);
        }
    }
    // The driver answers first, since a build in the background may end at any moment.
    const cl_int result = ::clGetProgramBuildInfo(program, device, name, room, value, size);
    auto* const status = static_cast<cl_build_status*>(value);
    if (name == CL_PROGRAM_BUILD_STATUS && calling == nullptr && result == CL_SUCCESS && status != nullptr &&
        *status == CL_BUILD_SUCCESS && verdict_on(program, device).value_or(Verdict{}).is_refused) {
        *status = CL_BUILD_ERROR;
    }
    return result;
}

WINNOW_API cl_kernel winnow_clCreateKernel(cl_program program, const char* name, cl_int* status) {
    return is_refused(program) ? fail(status, CL_INVALID_PROGRAM_EXECUTABLE) : ::clCreateKernel(program, name, status);
}

WINNOW_API cl_int winnow_clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels,
                                                  cl_uint* count) {
    return is_refused(program) ? CL_INVALID_PROGRAM_EXECUTABLE
                               : ::clCreateKernelsInProgram(program, room, kernels, count);
}

}  // extern "C"

}  // namespace winnow::wrapper
