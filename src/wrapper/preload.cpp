// The library in LD_PRELOAD. It takes the place of the OpenCL functions that concern a build, for a program that links
// them and for one that asks dlsym for them. Launches never come here.
//
// A site may load it into every process. So it needs nothing but libc, and opens the wrapper proper only when a program
// builds. By then the program has the libstdc++ of its own choice, which an earlier one would have displaced.

#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstring>
#include <initializer_list>

#include "wrapper/preload.hpp"

namespace {

using Dlsym = void*(void*, const char*) noexcept;
using Path = std::array<char, PATH_MAX>;

/// libc's dlsym, or that of the next preloaded tool. Its version depends on glibc's, and before 2.34 on the processor.
Dlsym* next_dlsym() {
    static std::atomic<void*> found;
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.27", "GLIBC_2.3", "GLIBC_2.0"}) {
        if (found == nullptr) {
            found = ::dlvsym(RTLD_NEXT, "dlsym", version);
        }
    }
    return reinterpret_cast<Dlsym*>(found.load());
}

/// Copies the name of a loaded library. It must not be opened from the callback, which holds a lock of the loader's.
bool name_library(int index, Path& name) {
    struct Search {
        int left;
        Path& name;
    } search{index, name};
    const auto visit = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
        auto& [left, found] = *static_cast<Search*>(data);
        return left-- == 0 ? std::snprintf(found.data(), found.size(), "%s", library->dlpi_name) + 1 : 0;
    };
    return ::dl_iterate_phdr(visit, &search) != 0;
}

/// The linker binds these names to this library's own functions.
void* own_function(const char* name) {
    const auto named = [name](const char* its_name, auto* function) {
        return std::strcmp(name, its_name) == 0 ? reinterpret_cast<void*>(function) : nullptr;
    };
#define NAMED(function) named(#function, function)
    for (void* function : {NAMED(clBuildProgram), NAMED(clCompileProgram), NAMED(clLinkProgram),
                           NAMED(clGetProgramBuildInfo), NAMED(clCreateKernel), NAMED(clCreateKernelsInProgram)}) {
        if (function != nullptr) {
            return function;
        }
    }
    return nullptr;
}

/// The function that the program would call without winnow. A loader that came with dlopen, as under Python, is not in
/// the global scope, so each library is asked in turn. The one that answers stays open.
void* unwrapped(const char* name) {
    void* function = next_dlsym()(RTLD_NEXT, name);
    Path path;
    for (int index = 1; function == nullptr && name_library(index, path); ++index) {
        if (void* library = ::dlopen(path.data(), RTLD_LAZY | RTLD_NOLOAD)) {
            function = next_dlsym()(library, name);
            if (function == nullptr || function == own_function(name)) {
                function = nullptr;
                ::dlclose(library);
            }
        }
    }
    return function;
}

/// The wrapper lies beside this library. If it does not load, the program runs as it would without winnow.
void* open_wrapper() {
    static std::atomic<bool> has_failed;
    Dl_info self{};
    ::dladdr(&has_failed, &self);
    const char* const slash = std::strrchr(self.dli_fname, '/');
    Path path;
    std::snprintf(path.data(), path.size(), "%.*slibwinnow_wrapper.so",
                  slash != nullptr ? static_cast<int>(slash + 1 - self.dli_fname) : 0, self.dli_fname);
    void* const wrapper = ::dlopen(path.data(), RTLD_NOW | RTLD_LOCAL);
    if (wrapper == nullptr && !has_failed.exchange(true)) {
        std::fprintf(stderr, "winnow: warning: build logs are not filtered: %s\n", ::dlerror());
    }
    return wrapper;
}

/// What `Own` passes its calls to.
template <auto& Own>
auto* target(const char* name, const char* name_in_wrapper) {
    static std::atomic<void*> found;
    if (found == nullptr) {
        void* const wrapper = open_wrapper();
        found = wrapper != nullptr ? next_dlsym()(wrapper, name_in_wrapper) : unwrapped(name);
    }
    return reinterpret_cast<decltype(&Own)>(found.load());
}

#define TARGET(name) target<name>(#name, "winnow_" #name)

/// A second library with OpenCL's names may be another implementation, whose objects the first cannot take.
[[gnu::noinline]] void* find_wrapped(void* library, const char* name, void* own) {
    const void* const first = unwrapped(name);
    void* const asked_for = next_dlsym()(library, name);  // Last, so that dlerror speaks of this.
    return asked_for != nullptr && asked_for == first ? own : asked_for;
}

using Notify = void(cl_program, void*);

[[gnu::tls_model("initial-exec")]] thread_local void (*stderr_sink)(const char*, std::size_t) = nullptr;

/// It is looked up as the library loads, since a signal's handler may write and must not call dlsym.
[[gnu::constructor]] void* next_write() {
    static std::atomic<void*> found;
    if (found == nullptr) {
        found = next_dlsym()(RTLD_NEXT, "write");
    }
    return found;
}

}  // namespace

extern "C" {

/// libc finds the caller, on which RTLD_NEXT depends, by the return address. So that call must be a jump. Sanitizers
/// come here before they let anyone call strcmp.
[[gnu::visibility("default")]] void* dlsym(void* library, const char* name) noexcept {
    if (library != RTLD_NEXT && library != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l') {
        if (void* const own = own_function(name)) {
            return find_wrapped(library, name, own);
        }
    }
    return next_dlsym()(library, name);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] ssize_t write(int descriptor, const void* bytes, size_t size) {
    if (descriptor == STDERR_FILENO && stderr_sink != nullptr) {
        stderr_sink(static_cast<const char*>(bytes), size);
        return static_cast<ssize_t>(size);
    }
    return reinterpret_cast<decltype(&write)>(next_write())(descriptor, bytes, size);
}

void* winnow_unwrapped(const char* name) {
    return unwrapped(name);
}

void winnow_divert_stderr(void (*sink)(const char*, std::size_t)) {
    stderr_sink = sink;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      Notify* notify, void* data) {
    return TARGET(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                        cl_uint header_count, const cl_program* headers, const char** header_names, Notify* notify,
                        void* data) {
    return TARGET(clCompileProgram)(program, count, devices, options, header_count, headers, header_names, notify,
                                    data);
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                         cl_uint input_count, const cl_program* inputs, Notify* notify, void* data, cl_int* status) {
    return TARGET(clLinkProgram)(context, count, devices, options, input_count, inputs, notify, data, status);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t room,
                             void* value, size_t* size) {
    return TARGET(clGetProgramBuildInfo)(program, device, name, room, value, size);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
    return TARGET(clCreateKernel)(program, name, status);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    return TARGET(clCreateKernelsInProgram)(program, room, kernels, count);
}

}  // extern "C"
