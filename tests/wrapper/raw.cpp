// An application that knows nothing of winnow. It builds the kernel `k` in FILE, launches it, and prints what it met.
// Usage: raw DEVICE_NAME build|twice|binary|link[+callback] FILE [OPTIONS]

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <fstream>
#include <iostream>
#include <semaphore>
#include <sstream>
#include <string>
#include <vector>

#ifdef OPENS_LOADER
#define CL(name) reinterpret_cast<decltype(&(name))>(::dlsym(::dlopen("libOpenCL.so.1", RTLD_NOW), #name))
#else
#define CL(name) name
#endif

namespace {

cl_device_id find_device(const std::string& wanted) {
    std::array<cl_platform_id, 16> platforms{};
    cl_uint platform_count = 0;
    CL(clGetPlatformIDs)(platforms.size(), platforms.data(), &platform_count);
    for (cl_uint i = 0; i < platform_count; ++i) {
        cl_device_id device = nullptr;
        std::array<char, 512> name{};
        if (CL(clGetDeviceIDs)(platforms.at(i), CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS) {
            CL(clGetDeviceInfo)(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
            const std::string_view found = name.data();
            if (found.find(wanted) == found.find_first_not_of(' ')) {
                return device;
            }
        }
    }
    return nullptr;
}

class Application {
public:
    Application(cl_device_id device, bool calls_back)
        : device_{device},
          context_{CL(clCreateContext)(nullptr, 1, &device_, on_error, nullptr, nullptr)},
          notify_{calls_back ? on_built : nullptr} {}
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

    ~Application() {
        for (cl_program program : programs_) {
            CL(clReleaseProgram)(program);
        }
        CL(clReleaseContext)(context_);
    }

    cl_program from_source(const std::string& source) {
        const char* text = source.c_str();
        return programs_.emplace_back(CL(clCreateProgramWithSource)(context_, 1, &text, nullptr, nullptr));
    }

    cl_program from_binary_of(cl_program program) {
        std::size_t size = 0;
        CL(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
        std::vector<unsigned char> binary(size);
        const unsigned char* bytes = binary.data();
        CL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
        return programs_.emplace_back(
            CL(clCreateProgramWithBinary)(context_, 1, &device_, &size, &bytes, nullptr, nullptr));
    }

    cl_program build(cl_program program, const char* options) {
        return tell("build", CL(clBuildProgram)(program, 1, &device_, options, notify_, data()), program);
    }

    /// The source can include "embedded.h".
    cl_program compile(cl_program program, const char* options) {
        cl_program header = from_source("#define EMBEDDED 42\n#ifdef IDLE\nvoid idle(int n) { n == 1; }\n#endif\n");
        const char* name = "embedded.h";
        return tell("compile", CL(clCompileProgram)(program, 0, nullptr, options, 1, &header, &name, notify_, data()),
                    program);
    }

    cl_program link(cl_program object) {
        cl_int status = CL_SUCCESS;
        cl_program linked = CL(clLinkProgram)(context_, 1, &device_, "", 1, &object, notify_, data(), &status);
        return tell("link", status, linked != nullptr ? programs_.emplace_back(linked) : nullptr);
    }

    void launch(cl_program program) {
        cl_int status = CL_SUCCESS;
        cl_kernel kernel = CL(clCreateKernel)(program, "k", &status);
        if (kernel == nullptr) {
            std::cout << "kernel " << status << '\n';
            return;
        }
        cl_int value = 0;
        const std::size_t one = 1;
        cl_mem x = CL(clCreateBuffer)(context_, CL_MEM_COPY_HOST_PTR, sizeof value, &value, nullptr);
        cl_command_queue queue = CL(clCreateCommandQueue)(context_, device_, 0, nullptr);
        CL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &x);
        CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
        CL(clEnqueueReadBuffer)(queue, x, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
        std::cout << "value " << value << '\n';
        CL(clReleaseKernel)(kernel);
        CL(clReleaseMemObject)(x);
        CL(clReleaseCommandQueue)(queue);
    }

private:
    static void on_error(const char* message, const void* /*details*/, std::size_t /*size*/, void* /*data*/) {
        std::cout << "context " << message << '\n';
    }

    static void on_built(cl_program program, void* data) {
        auto& self = *static_cast<Application*>(data);
        self.outcome_ = self.outcome_of(program);
        self.called_back_.release();
    }

    void* data() { return notify_ != nullptr ? this : nullptr; }

    std::string outcome_of(cl_program program) const {
        cl_build_status status = CL_BUILD_NONE;
        std::size_t size = 0;
        CL(clGetProgramBuildInfo)(program, device_, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, nullptr);
        CL(clGetProgramBuildInfo)(program, device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
        std::string log(size, '\0');
        CL(clGetProgramBuildInfo)(program, device_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
        return (status == CL_BUILD_SUCCESS ? "succeeded [" : "failed [") + log.substr(0, log.find('\0')) + "]";
    }

    /// With a callback, drivers differ in what the call returns.
    cl_program tell(const char* step, cl_int status, cl_program program) {
        if (notify_ == nullptr) {
            std::cout << step << ' ' << status << ' ' << outcome_of(program) << '\n';
        } else if (called_back_.try_acquire_for(std::chrono::minutes{1})) {
            std::cout << step << " called back " << outcome_ << '\n';
        }
        return program;
    }

    cl_device_id device_;
    cl_context context_;
    void (*notify_)(cl_program, void*);
    std::vector<cl_program> programs_;
    std::counting_semaphore<> called_back_{0};
    std::string outcome_;
};

}  // namespace

int main(int count, char** words) {
    cl_device_id device = count >= 4 ? find_device(words[1]) : nullptr;
    if (device == nullptr) {
        return 2;
    }
    const std::string how = words[2];
    std::ostringstream source;
    source << std::ifstream{words[3]}.rdbuf();
    const char* const options = count > 4 ? words[4] : nullptr;

    Application application{device, how.ends_with("+callback")};
    cl_program program = application.from_source(source.str());
    program = how.starts_with("link") ? application.link(application.compile(program, options))
                                      : application.build(program, options);
    if (how == "twice") {
        program = application.build(application.from_source(source.str()), options);
    } else if (how == "binary") {
        program = application.build(application.from_binary_of(program), options);
    }
    application.launch(program);
}
