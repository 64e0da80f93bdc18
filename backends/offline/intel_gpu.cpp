// Intel's GPU compiler, and the checks that Intel's driver makes after it.

#include <algorithm>
#include <cstdlib>
#include <limits>

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "backends/offline/compiler.hpp"
#include "backends/offline/ocloc.hpp"
#include "backends/offline/targets.hpp"
#include "backends/offline/zebin.hpp"

namespace winnow::backend::offline {
namespace {

/// The bytes of local memory that a work-group can have, where that is known: up to generation 12, the first Xe.
std::uint64_t local_memory_of(const Ocloc& ocloc, const std::string& device) {
    constexpr std::uint64_t usual = 64 << 10;
    if (device == "dg2" || device == "xe_hp_sdv") {  // ocloc 22.43 has no ids for its old names.
        return usual;
    }
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    for (const std::string& id : ocloc.ids_of(device)) {
        const bool is_ponte_vecchio = id.starts_with("12.60.") || id.starts_with("12.61.");
        if (std::atoi(id.c_str()) <= 12) {
            least = std::min(least, is_ponte_vecchio ? 2 * usual : usual);
        }
    }
    return least;
}

/// ocloc takes a source with this in it, even in a comment, for C++ that holds the program in a raw string.
std::string without_raw_strings(std::string text) {
    for (std::size_t at = 0; (at = text.find("R\"===(", at)) != std::string::npos;) {
        text.insert(++at, 1, ' ');
    }
    return text;
}

class IntelGpuCompiler final : public Compiler {
public:
    IntelGpuCompiler(const Ocloc& ocloc, const std::string& device)
        : Compiler{opencl::vendor_of("Intel", DeviceType::gpu), {"-ze-"}, ocloc.version(), device},
          ocloc_{ocloc},
          device_{device} {}

private:
    [[nodiscard]] std::string run(std::string_view text, const std::vector<std::string>& flags) const override {
        const std::string options = fmt::format("{}", fmt::join(flags, " "));
        Ocloc::Output output = ocloc_.run({"compile", "-file", Ocloc::source_name, "-device", device_.c_str(),
                                           "-options", options.c_str(), "--format", "zebin"},
                                          without_raw_strings(std::string{text}));
        write_log(output.files[Ocloc::log_name]);
        const auto binary = std::ranges::find_if(
            output.files, [](const auto& file) { return file.first.ends_with(".bin") || file.first.ends_with(".ar"); });
        if (output.status != 0 || binary == output.files.end()) {
            throw Error{fmt::format("status {} from oclocInvoke", output.status)};
        }
        if (const std::string errors = unmet(read_zebin(binary->second)); !errors.empty()) {
            write_log(errors);
            throw Error{"the driver would not load the binary"};
        }
        return std::move(binary->second);
    }

    /// ocloc calls these builds a success, and leaves it to the driver to refuse them.
    [[nodiscard]] std::string unmet(const Needs& needs) const {
        std::string errors;
        for (const std::string& symbol : needs.symbols) {
            errors += fmt::format("error: undefined symbol '{}'\n", symbol);
        }
        const std::uint64_t limit = local_memory_of(ocloc_, device_);
        for (const auto& [kernel, bytes] : needs.local_memory) {
            if (bytes > limit) {
                errors += fmt::format("error: kernel '{}' needs {} bytes of local memory, and {} has {}\n", kernel,
                                      bytes, device_, limit);
            }
        }
        return errors;
    }

    Ocloc ocloc_;
    std::string device_;
};

}  // namespace

std::unique_ptr<backend::Compiler> make_intel_gpu_compiler(std::string_view architecture) {
    const Ocloc ocloc;
    const std::string device{architecture};
    const std::vector<std::string> known = ocloc.devices();
    if (std::ranges::count(known, device) == 0 && ocloc.ids_of(device).empty()) {
        throw Error{fmt::format("ocloc {} has no architecture '{}'; it has {}", ocloc.version(), device,
                                fmt::join(known, ", "))};
    }
    return std::make_unique<IntelGpuCompiler>(ocloc, device);
}

}  // namespace winnow::backend::offline
