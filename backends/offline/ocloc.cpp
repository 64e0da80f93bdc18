#include "backends/offline/ocloc.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <sstream>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "os/isolation.hpp"

namespace winnow::backend::offline {
namespace {

// The signatures of ocloc_api.h, which building winnow does not need.
using Invoke = int(unsigned argument_count, const char** arguments,  //
                   std::uint32_t source_count, const std::uint8_t** sources, const std::uint64_t* source_sizes,
                   const char** source_names,  //
                   std::uint32_t header_count, const std::uint8_t** headers, const std::uint64_t* header_sizes,
                   const char** header_names,  //
                   std::uint32_t* output_count, std::uint8_t*** outputs, std::uint64_t** output_sizes,
                   char*** output_names);
using FreeOutput = int(std::uint32_t* count, std::uint8_t*** outputs, std::uint64_t** sizes, char*** names);

os::Library open_ocloc() {
    try {
        return os::Library{"libocloc.so"};
    } catch (const Error& cause) {
        throw Error{fmt::format(
            "Intel's GPU compiler is not on the library path: install Debian's intel-opencl-icd, or intel-ocloc where "
            "that is a package of its own ({})",
            cause.what())};
    }
}

/// ocloc opens the compiler's front and back end at each compile. Kept open, they load once and are part of the
/// compiler's identity.
void preload_compiler() {
    for (const std::string part : {"libigdfcl", "libigc"}) {
        try {
            [[maybe_unused]] const os::Library kept_open{std::array{part + ".so.2", part + ".so.1"}};
        } catch (const Error&) {  // ocloc may know another place. If it does not, its log says so.
        }
    }
}

std::string up_to_nul(std::string text) {
    return text.erase(std::min(text.find('\0'), text.size()));
}

}  // namespace

Ocloc::Ocloc() : library_{open_ocloc()} {
    preload_compiler();
}

Ocloc::Output Ocloc::run(std::vector<const char*> arguments, const std::string& source) const {
    Invoke* invoke = nullptr;
    FreeOutput* free_output = nullptr;
    library_.bind(invoke, "oclocInvoke");
    library_.bind(free_output, "oclocFreeOutput");

    arguments.insert(arguments.begin(), "ocloc");
    const auto* text = reinterpret_cast<const std::uint8_t*>(source.c_str());
    const std::uint64_t size = source.size() + 1;  // It reads up to the NUL.
    const char* name = source_name;
    std::uint32_t count = 0;
    std::uint8_t** contents = nullptr;
    std::uint64_t* sizes = nullptr;
    char** names = nullptr;

    Output output;
    output.status = invoke(static_cast<unsigned>(arguments.size()), arguments.data(), 1, &text, &size, &name, 0,
                           nullptr, nullptr, nullptr, &count, &contents, &sizes, &names);
    for (std::uint32_t i = 0; i < count; ++i) {
        output.files[names[i]].assign(contents[i], contents[i] + sizes[i]);
    }
    free_output(&count, &contents, &sizes, &names);
    output.files[log_name] = up_to_nul(output.files[log_name]);
    return output;
}

std::string Ocloc::ask(const std::vector<const char*>& arguments, const char* output) const {
    return up_to_nul(os::run_isolated([&] { return run(arguments).files[output]; }).value.value_or(""));
}

std::string Ocloc::version() const {
    constexpr const char* query = "OCL_DRIVER_VERSION";
    return ask({"query", query}, query);
}

/// Only the help has them all: `<device_type> can be: bdw, skl, version or ...`, and then the same for the old names.
std::vector<std::string> Ocloc::devices() const {
    constexpr std::string_view marker = "<device_type> can be:";
    std::vector<std::string> names;
    std::istringstream help{ask({"compile", "--help"})};
    for (std::string line; std::getline(help, line);) {
        const std::size_t at = line.find(marker);
        std::istringstream list{at == std::string::npos ? "" : line.substr(at + marker.size())};
        for (std::string item; std::getline(list >> std::ws, item, ',');) {
            if (item.find(' ') == std::string::npos) {
                names.push_back(item);
            }
        }
    }
    return names;
}

std::vector<std::string> Ocloc::ids_of(const std::string& device) const {
    std::vector<std::string> ids;
    std::istringstream lines{ask({"ids", device.c_str()})};
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty() && line.find_first_not_of("0123456789.") == std::string::npos) {
            ids.push_back(line);
        }
    }
    return ids;
}

}  // namespace winnow::backend::offline
