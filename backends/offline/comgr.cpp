#include "backends/offline/comgr.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "os/environment.hpp"

// The numbers and signatures here are those of amd_comgr.h. Building winnow does not need that header, and no single
// version of it would do: version 3 renumbered the actions.

namespace winnow::backend::offline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view isa_prefix = "amdgcn-amd-amdhsa--";
constexpr int opencl_1_2 = 1;  // A later -cl-std overrides it.

namespace kind {
constexpr int source = 1;
constexpr int log = 5;
constexpr int bitcode = 6;
constexpr int relocatable = 7;
constexpr int executable = 8;
}  // namespace kind

struct Action {
    int number_in_2;
    int number_in_3;
    const char* input_name;  // Clang goes by its extension, where it has one.
    int input_kind;
    int output_kind;
};

/// One for each `Comgr::Step`.
constexpr auto actions = std::to_array<Action>({
    {0x0, 0x0, "CompileSource", kind::source, kind::source},      // SOURCE_TO_PREPROCESSOR
    {0xF, 0xC, "CompileSource", kind::source, kind::bitcode},     // COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC
    {0x6, 0x4, "program.bc", kind::bitcode, kind::relocatable},   // CODEGEN_BC_TO_RELOCATABLE
    {0x9, 0x7, "program.o", kind::relocatable, kind::executable}  // LINK_RELOCATABLE_TO_EXECUTABLE
});

constexpr std::array sonames{"libamd_comgr.so.3", "libamd_comgr.so.2"};

std::vector<std::string> libraries_under(const fs::path& root) {
    std::vector<std::string> found;
    for (const char* name : sonames) {
        for (const char* folder : {"lib", "lib64"}) {
            if (std::error_code absent; fs::exists(root / folder / name, absent)) {
                found.push_back(root / folder / name);
            }
        }
    }
    return found;
}

os::Library open_comgr() {
    // If ROCM_PATH has one that does not load, another must not stand in for it unnoticed.
    const auto root = os::variable("ROCM_PATH");
    std::vector<std::string> candidates = root ? libraries_under(*root) : std::vector<std::string>{};
    const bool is_chosen = !candidates.empty();
    if (!is_chosen) {
        candidates = libraries_under("/opt/rocm");
        candidates.insert(candidates.begin(), sonames.begin(), sonames.end());
    }
    try {
        return os::Library{candidates};
    } catch (const Error& cause) {
        throw Error{is_chosen ? fmt::format("AMD's compiler under ROCM_PATH does not load: {}", cause.what())
                              : fmt::format("AMD's compiler is not on the library path, nor under ROCM_PATH or "
                                            "/opt/rocm: install Debian's libamd-comgr2 or ROCm's comgr ({})",
                                            cause.what())};
    }
}

}  // namespace

template <class... Arguments>
int Comgr::try_call(const char* function, Arguments... arguments) const {
    int (*address)(Arguments...) = nullptr;
    library_.bind(address, function);
    return address(arguments...);
}

template <class... Arguments>
void Comgr::call(const char* function, Arguments... arguments) const {
    if (const int status = try_call(function, arguments...); status != 0) {
        throw DriverError{describe(status, function), status};
    }
}

template <class Result, class... Arguments>
Result Comgr::ask(const char* function, Arguments... arguments) const {
    Result result{};
    call(function, arguments..., &result);
    return result;
}

Comgr::Comgr() : library_{open_comgr()} {
    void (*get_version)(std::size_t*, std::size_t*) = nullptr;
    library_.bind(get_version, "amd_comgr_get_version");
    get_version(&major_, &minor_);
}

std::string Comgr::version() const {
    return fmt::format("{}.{}", major_, minor_);
}

std::vector<std::string> Comgr::processors() const {
    std::vector<std::string> names;
    for (std::size_t i = 0, count = ask<std::size_t>("amd_comgr_get_isa_count"); i < count; ++i) {
        if (const std::string_view isa = ask<const char*>("amd_comgr_get_isa_name", i); isa.starts_with(isa_prefix)) {
            names.emplace_back(isa.substr(isa_prefix.size()));
        }
    }
    return names;
}

Comgr::Output Comgr::run(Step step, std::string_view architecture, std::string_view input,
                         const std::vector<std::string>& flags) const {
    // The first would take the log away. The cache of version 3 compiles preprocessed text, which changes warnings.
    os::set_variable("AMD_COMGR_REDIRECT_LOGS", "0");
    os::set_variable("AMD_COMGR_CACHE", "0");

    const Action& action = actions[static_cast<std::size_t>(step)];
    const auto data = ask<Handle>("amd_comgr_create_data", action.input_kind);
    call("amd_comgr_set_data", data, input.size(), input.data());
    call("amd_comgr_set_data_name", data, action.input_name);
    const auto inputs = ask<Handle>("amd_comgr_create_data_set");
    call("amd_comgr_data_set_add", inputs, data);

    std::vector<const char*> options(flags.size());
    std::ranges::transform(flags, options.begin(), &std::string::c_str);
    const auto info = ask<Handle>("amd_comgr_create_action_info");
    call("amd_comgr_action_info_set_isa_name", info, fmt::format("{}{}", isa_prefix, architecture).c_str());
    call("amd_comgr_action_info_set_language", info, opencl_1_2);
    call("amd_comgr_action_info_set_option_list", info, options.data(), options.size());
    call("amd_comgr_action_info_set_logging", info, true);

    const auto outputs = ask<Handle>("amd_comgr_create_data_set");
    const char* const function = "amd_comgr_do_action";
    const int status = try_call(function, major_ < 3 ? action.number_in_2 : action.number_in_3, info, inputs, outputs);
    return {status == 0 ? "" : describe(status, function), contents(outputs, kind::log),
            contents(outputs, action.output_kind)};
}

std::string Comgr::describe(int status, std::string_view function) const {
    const char* name = "an unknown status";
    try_call("amd_comgr_status_string", status, &name);
    return fmt::format("{} ({}) from {}", name, status, function);
}

std::string Comgr::contents(Handle set, int kind) const {
    if (ask<std::size_t>("amd_comgr_action_data_count", set, kind) == 0) {
        return {};
    }
    const auto data = ask<Handle>("amd_comgr_action_data_get_data", set, kind, std::size_t{0});
    std::size_t size = 0;
    call("amd_comgr_get_data", data, &size, static_cast<char*>(nullptr));
    std::string bytes(size, '\0');
    call("amd_comgr_get_data", data, &size, bytes.data());
    return bytes;
}

}  // namespace winnow::backend::offline
