// AMD's compiler, run in the steps and with the flags of ROCm's OpenCL driver.

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "backends/flags.hpp"
#include "backends/offline/comgr.hpp"
#include "backends/offline/compiler.hpp"
#include "backends/offline/targets.hpp"
#include "os/files.hpp"
#include "os/isolation.hpp"

namespace winnow::backend::offline {
namespace {

namespace fs = std::filesystem;
using Flags = std::vector<std::string>;

/// The major version of comgr's Clang, or 0 if comgr declares OpenCL's types by itself, as its later versions do.
int clang_without_header(const Comgr& comgr, std::string_view architecture) {
    const os::Isolated end = os::run_isolated([&] {
        const char* text = "#ifndef CLK_LOCAL_MEM_FENCE\nwinnow_clang __clang_major__\n#endif\n";
        const Comgr::Output output = comgr.run(Comgr::Step::preprocess, architecture, text, {});
        return output.status.empty() ? output.bytes : throw Error{output.log.empty() ? output.status : output.log};
    });
    if (!end.value) {
        throw Error{fmt::format("comgr {} cannot compile for '{}': {}{}{}", comgr.version(), architecture, end.printed,
                                end.error, end.crash)};
    }
    constexpr std::string_view marker = "winnow_clang ";
    const std::size_t at = end.value->find(marker);
    return at == std::string::npos ? 0 : std::atoi(end.value->c_str() + at + marker.size());
}

/// Clang's header of OpenCL's types and macros, of the version nearest to `clang`.
///
/// comgr has it precompiled, but that is no way around the file. Debian's and conda-forge's builds read the file all
/// the same, and it fixes the macros of -cl-std, of fast math and of the architecture at what they were in its making.
fs::path base_header(const Comgr& comgr, int clang) {
    const fs::path beside = comgr.path().parent_path();
    fs::path nearest;
    int least_distance = 0;
    for (const fs::path& folder : {beside / "llvm/lib", beside.parent_path() / "llvm/lib", beside, fs::path{"/usr/lib"},
                                   fs::path{"/usr/lib64"}}) {
        std::error_code error;
        for (fs::directory_iterator version{folder / "clang", error}; !error && version != fs::directory_iterator{};
             version.increment(error)) {
            const fs::path header = version->path() / "include/opencl-c-base.h";
            const int distance = std::abs(std::atoi(version->path().filename().c_str()) - clang);
            if (std::error_code absent; fs::exists(header, absent) && (nearest.empty() || distance < least_distance)) {
                nearest = fs::canonical(header, absent);
                least_distance = distance;
            }
        }
    }
    if (nearest.empty()) {
        throw Error{fmt::format(
            "{0} needs Clang's opencl-c-base.h: install Debian's libclang-common-{1}-dev, ROCm's rocm-llvm or "
            "conda-forge's clang-{1}",
            comgr.path().string(), clang)};
    }
    return nearest;
}

class AmdCompiler final : public Compiler {
public:
    /// `header` is empty if comgr needs none.
    AmdCompiler(const Comgr& comgr, std::string_view architecture, const fs::path& header)
        : Compiler{opencl::vendor_of("AMD", DeviceType::gpu),
                   {"-O", "-f", "-m"},
                   comgr.version(),
                   fmt::format("{}\n{}", architecture, os::stamp_of(header))},
          comgr_{comgr},
          architecture_{architecture},
          header_{header} {}

private:
    [[nodiscard]] std::string run(std::string_view text, const Flags& flags) const override {
        const std::string bitcode = take(Comgr::Step::compile, text, front_end_flags(flags));
        return take(Comgr::Step::link, take(Comgr::Step::generate_code, bitcode, back_end_flags(flags)), {});
    }

    [[nodiscard]] std::string take(Comgr::Step step, std::string_view input, const Flags& flags) const {
        Comgr::Output output = comgr_.run(step, architecture_, input, flags);
        write_log(output.log);
        if (!output.status.empty()) {
            throw Error{output.status};
        }
        return std::move(output.bytes);
    }

    [[nodiscard]] Flags front_end_flags(const Flags& given) const {
        Flags flags{optimization(given), "-D__OPENCL_VERSION__=200",
                    // By default Clang stops after 19 errors, and winnow's questions further on get no answer.
                    "-ferror-limit=0",
                    // With these the back end's messages have a position, and that has the file's whole name.
                    "-gline-tables-only", "-fdebug-compilation-dir=.",
                    // Clang only warns of a flag that it ignores.
                    "-Werror=unused-command-line-argument", "-Werror=ignored-optimization-argument",
                    "-Werror=option-ignored"};
        if (!architecture_.starts_with("gfx94") && !architecture_.starts_with("gfx95")) {
            flags.emplace_back("-D__IMAGE_SUPPORT__=1");
        }
        if (!header_.empty()) {
            flags.insert(flags.end(), {"-include", header_, "-Xclang", "-fdeclare-opencl-builtins"});
        }
        flags.insert(flags.end(), given.begin(), given.end());
        return flags;
    }

    [[nodiscard]] static Flags back_end_flags(const Flags& given) {
        Flags flags{optimization(given), "-mllvm", "-amdgpu-internalize-symbols",
                    "-Rpass-analysis=kernel-resource-usage", "-Wno-unused-command-line-argument"};
        flags.insert(flags.end(), given.begin(), given.end());
        return flags;
    }

    [[nodiscard]] static const char* optimization(const Flags& given) {
        return has_flag(given, {"-cl-opt-disable"}) ? "-O0" : "-O3";
    }

    Comgr comgr_;
    std::string architecture_;
    fs::path header_;
};

}  // namespace

std::unique_ptr<backend::Compiler> make_amd_compiler(std::string_view architecture) {
    const Comgr comgr;
    const std::vector<std::string> known = comgr.processors();
    if (std::ranges::count(known, architecture.substr(0, architecture.find(':'))) == 0) {
        throw Error{fmt::format("comgr {} has no architecture '{}'; it has {}", comgr.version(), architecture,
                                fmt::join(known, ", "))};
    }
    const int clang = clang_without_header(comgr, architecture);
    return std::make_unique<AmdCompiler>(comgr, architecture, clang == 0 ? fs::path{} : base_header(comgr, clang));
}

}  // namespace winnow::backend::offline
