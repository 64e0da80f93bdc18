#include "backends/opencl/compiler.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include <fmt/format.h>

#include "backends/opencl/flags.hpp"
#include "backends/opencl/kernel.hpp"
#include "backends/opencl/signatures.hpp"

namespace winnow::backend::opencl {
namespace {

/// Most vendors refuse -Wall as an option. As a pragma it would turn some errors into warnings (Intel 2026, PoCL 7.1),
/// so these are those of its groups that hold no error, and the float-to-int part of -Wconversion.
constexpr std::array extra_warnings{
    "bitwise-op-parentheses",
    "bool-operation",
    "comment",
    "float-conversion",
    "for-loop-analysis",
    "infinite-recursion",
    "int-in-bool-context",
    "logical-op-parentheses",
    "misleading-indentation",
    "self-assign",
    "tautological-bitwise-compare",
    "tautological-overlap-compare",
    "uninitialized",
    "unknown-pragmas",
    "unused-but-set-variable",
    "unused-function",
    "unused-label",
    "unused-local-typedef",
    "unused-value",
    "unused-variable",
};

/// Two builds at once gain nothing on Intel or PoCL, and crash Oclgrind 21.10.
cl_int build(const cl::Program& program, const cl::Device& device, const std::string& options) {
    static std::mutex one_at_a_time;
    const std::lock_guard lock{one_at_a_time};
    return ::clBuildProgram(program.get(), 1, &device(), options.c_str(), nullptr, nullptr);
}

/// Why one of the program's kernels cannot be made, or nothing. clCreateKernelsInProgram would hand out a broken one.
std::string link_failure(const cl::Program& program) {
    std::istringstream names{tidy(query<CL_PROGRAM_KERNEL_NAMES>(program, "clGetProgramInfo"))};
    for (std::string name; std::getline(names, name, ';');) {
        cl_int status = CL_SUCCESS;
        if (const cl::Kernel kernel{program, name.c_str(), &status}; status != CL_SUCCESS) {
            return fmt::format("{} from clCreateKernel for '{}'", status_text(status), name);
        }
    }
    return {};
}

constexpr std::string_view argument_info = "-cl-kernel-arg-info ";

/// Its binary is the options to load it with, a NUL, and the driver's binary.
class Module final : public backend::Module {
public:
    /// `binary` may end after the options, as PoCL compiles again to give the rest.
    Module(cl::Program program, const cl::Device& device, const Vendor& vendor, std::string binary)
        : program_{std::move(program)}, device_{device}, vendor_{vendor}, binary_{std::move(binary)} {}

    [[nodiscard]] std::string binary() const override {
        std::string bytes = binary_;
        if (bytes.find('\0') == std::string::npos) {
            bytes += '\0';
            // An adopted context may have more devices. The program has a binary for this one alone.
            for (const auto& binary : query<CL_PROGRAM_BINARIES>(program_, "clGetProgramInfo")) {
                bytes.append(binary.begin(), binary.end());
            }
        }
        return bytes;
    }

    [[nodiscard]] std::unique_ptr<backend::Kernel> kernel(const Signature& signature) const override {
        auto kernel = std::make_unique<Kernel>(program_, device_, signature);
        kernel->may_exceed_group_size = vendor_.understates_group_size;
        return kernel;
    }

private:
    cl::Program program_;
    const cl::Device& device_;
    const Vendor& vendor_;
    std::string binary_;
};

class Compiler final : public backend::Compiler {
public:
    Compiler(Context& context, const Vendor& vendor, const DeviceInfo& device) : context_{context}, vendor_{vendor} {
        info_.target = "opencl";
        info_.vendor = vendor.id;
        info_.driver_version = device.driver_version;
        info_.writes_to_stderr = vendor.writes_to_stderr;
        // CPUs with different instruction sets can share a name, and on a cluster a cache.
        info_.identity =
            fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", device.platform, device.name, device.driver_version,
                        device.compute_capability, device.vector_width, query<CL_DEVICE_VERSION>(context.device()),
                        query<CL_DEVICE_EXTENSIONS>(context.device()));
    }

    [[nodiscard]] const CompilerInfo& info() const override { return info_; }

    [[nodiscard]] std::string prelude(Language /*language*/, const Options& options) const override {
        std::string text = "#define WINNOW_BACKEND_OPENCL 1\n";
        if (options.fast_math) {
            text +=
                "#ifndef __FAST_RELAXED_MATH__\n#define __FAST_RELAXED_MATH__ 1\n#endif\n";  // Oclgrind 21.10 omits it.
        }
        if (options.all_warnings) {
            text += "#pragma clang diagnostic ignored \"-Wunknown-warning-option\"\n";
            for (const char* group : extra_warnings) {
                text += fmt::format("#pragma clang diagnostic warning \"-W{}\"\n", group);
            }
        }
        return text.append(vendor_.prelude).append(RawFlags{vendor_, options.flags}.prelude);
    }

    std::unique_ptr<backend::Module> compile(const Job& job, Compilation& result) override {
        if (const auto flag = RawFlags{vendor_, job.options.flags}.refused) {
            result.status = fmt::format("'{}' was not passed on, as the driver would ignore it or crash", *flag);
            return nullptr;
        }
        const std::string options = command_line(job);
        const std::string options_with_info = std::string{argument_info} + options;
        Attempt attempt = try_build(job.text, options_with_info);
        // NVIDIA's driver 580 writes malformed PTX for the argument info of a kernel that has no parameter.
        if (vendor_.assembles_ptx && attempt.log.find(": Parsing error near '}'") != std::string::npos) {
            attempt = try_build(job.text, options);
        }
        result.log = std::move(attempt.log);
        if (attempt.status != CL_SUCCESS) {
            result.status = status_text(attempt.status) + " from clBuildProgram";
        } else if (vendor_.links_late) {
            result.status = link_failure(attempt.program);
        }
        if (!result.status.empty()) {
            return nullptr;
        }
        const auto recompile = [&](const std::string& before, const std::string& after) {
            return try_build(fmt::format("{}{}\n{}", before, job.text, after), options_with_info);
        };
        result.kernels = read_signatures(attempt.program, context_.device(), recompile);
        return std::make_unique<Module>(std::move(attempt.program), context_.device(), vendor_,
                                        vendor_.assembles_ptx ? options : "");
    }

    std::unique_ptr<backend::Module> load(std::string binary) override {
        const std::string options = binary.substr(0, binary.find('\0'));
        const std::string_view image = std::string_view{binary}.substr(std::min(options.size() + 1, binary.size()));
        const auto* bytes = reinterpret_cast<const unsigned char*>(image.data());
        const std::size_t size = image.size();
        cl::Program program = checked("clCreateProgramWithBinary", [&](cl_int* status) {
            return cl::Program{::clCreateProgramWithBinary(context_.get().get(), 1, &context_.device()(), &size, &bytes,
                                                           nullptr, status)};
        });
        check(build(program, context_.device(), options), "clBuildProgram");
        return std::make_unique<Module>(std::move(program), context_.device(), vendor_, std::move(binary));
    }

private:
    Attempt try_build(std::string_view text, const std::string& options) {
        std::string salted{text};
        if (vendor_.salt == Salt::unique) {
            std::random_device random;
            salted += fmt::format("\n__asm__(\"// {:08x}{:08x}\");\n", random(), random());
        }
        cl::Program program = checked("clCreateProgramWithSource", [&](cl_int* status) {
            return cl::Program{context_.get(), salted, false, status};
        });
        const cl_int status = build(program, context_.device(), options);
        std::string log = log_of(program);
        return {std::move(program), status, std::move(log)};
    }

    [[nodiscard]] std::string log_of(const cl::Program& program) const {
        std::string log = checked("clGetProgramBuildInfo", [&](cl_int* status) {
            return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(context_.device(), status);
        });
        log.erase(log.find_last_not_of('\0') + 1);
        return log;
    }

    [[nodiscard]] std::string command_line(const Job& job) const {
        const Options& options = job.options;
        std::vector<std::string> flags;
        if (fmt::format("{}", fmt::join(options.flags, " ")).find("-cl-std=") == std::string::npos) {
            flags.push_back(
                fmt::format("-cl-std=CL{}.{}", options.opencl_standard / 100, options.opencl_standard / 10 % 10));
        }
        if (options.fast_math) {
            flags.emplace_back("-cl-fast-relaxed-math");
        }
        flags.emplace_back(options.debug_info ? vendor_.debug_flag : "");
        flags.emplace_back(vendor_.remarks_flag);
        if (vendor_.salt == Salt::digest) {
            flags.push_back(fmt::format("-DWINNOW_BUILD_{}", job.digest));
        }
        std::ranges::copy(RawFlags{vendor_, options.flags}.for_driver, std::back_inserter(flags));
        std::erase(flags, "");
        return fmt::format("{}", fmt::join(flags, " "));
    }

    Context& context_;
    const Vendor& vendor_;
    CompilerInfo info_;
};

}  // namespace

std::unique_ptr<backend::Compiler> make_compiler(Context& context, const Vendor& vendor, const DeviceInfo& device) {
    return std::make_unique<Compiler>(context, vendor, device);
}

}  // namespace winnow::backend::opencl
