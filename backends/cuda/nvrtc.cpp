#include "backends/cuda/nvrtc.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "backends/cuda/toolkit.hpp"
#include "os/environment.hpp"
#include "os/signals.hpp"

// Compiles are slow enough for each call to look its function up.
#define FUNCTION(name) function<decltype(name)>(#name)
#define CALL(name, ...) check(FUNCTION(name)(__VA_ARGS__), #name)

namespace winnow::backend::cuda {
namespace {

/// NVIDIA documents no variable that changes NVRTC's output, but the first of these does. They are all that 12.9 and
/// 13.0 read, save those for locks, dumps and precompiled headers. The driver's own apply anew each time it loads PTX.
constexpr std::array variables{"NV_NVVM_VERSION",        "NVRTC_APPEND_FLAGS", "NVRTCWIZ",        "NVVM_IR_VER_CHK",
                               "LLVM_OVERRIDE_PRODUCER", "EDG_BASE",           "EDG_MODULES_PATH"};

std::vector<const char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<const char*> pointers;
    pointers.reserve(strings.size());
    for (const std::string& string : strings) {
        pointers.push_back(string.c_str());
    }
    return pointers;
}

}  // namespace

template <class Function>
Function* Nvrtc::function(const char* name) const {
    Function* found = nullptr;
    library_.bind(found, name);
    return found;
}

const Nvrtc& Nvrtc::get() {
    static const Nvrtc* const loaded = new Nvrtc;
    return *loaded;
}

Nvrtc::Nvrtc() : library_{open_nvrtc()} {
    const std::filesystem::path path = library_.path();
    CALL(nvrtcVersion, &version_.first, &version_.second);
    if (version_.first < 12) {
        throw Error{fmt::format("{} is NVRTC {}, and winnow needs 12 or later", path.string(), version_text())};
    }

    int count = 0;
    CALL(nvrtcGetNumSupportedArchs, &count);
    architectures_.resize(static_cast<std::size_t>(count));
    CALL(nvrtcGetSupportedArchs, architectures_.data());
    std::ranges::sort(architectures_);

    preload_builtins(path, version_text());
    include_folders_ = toolkit_include_folders(path);
    own_headers_ = OwnHeaders{include_folders_};

    std::error_code ignored;
    identity_ = fmt::format("{} {} {}", version_text(), path.string(), std::filesystem::file_size(path, ignored));
    for (const std::filesystem::path& folder : include_folders_) {
        identity_ += '\n' + folder.string();
    }
    for (const char* name : variables) {
        identity_ += fmt::format("\n{}={}", name, os::variable(name).value_or(""));
    }
}

std::string Nvrtc::version_text() const {
    return fmt::format("{}.{}", version_.first, version_.second);
}

void Nvrtc::check(nvrtcResult status, std::string_view call) const {
    if (status != NVRTC_SUCCESS) {
        throw DriverError{
            fmt::format("{} failed with {} ({})", call, FUNCTION(nvrtcGetErrorString)(status), int{status}), status};
    }
}

Nvrtc::Output Nvrtc::compile(const Request& request) const {
    std::optional<os::SignalKeeper> signals;  // Its front end takes SIGINT and SIGTERM the first time that it runs.
    if (!has_compiled_) {
        signals.emplace();
    }
    Output output = compile_with(request, own_headers_);
    if (!output.succeeded) {
        for (OwnHeaders fewer = own_headers_; !output.succeeded && fewer.drop_refused_names(output.log);) {
            output = compile_with(request, fewer);
        }
    }
    if (output.succeeded) {
        has_compiled_ = true;
    }
    return output;
}

Nvrtc::Output Nvrtc::compile_with(const Request& request, const OwnHeaders& headers) const {
    std::vector<const char*> header_names;
    std::vector<const char*> header_texts;
    for (const OwnHeaders::Header& header : headers.all()) {
        header_names.push_back(header.given_name.c_str());
        header_texts.push_back(header.text.c_str());
    }
    const std::string text = headers.redirect(request.text);
    nvrtcProgram program = nullptr;
    CALL(nvrtcCreateProgram, &program, text.c_str(), request.name.c_str(), static_cast<int>(header_names.size()),
         header_texts.data(), header_names.data());
    const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner{&program, FUNCTION(nvrtcDestroyProgram)};
    for (const std::string& expression : request.expressions) {
        CALL(nvrtcAddNameExpression, program, expression.c_str());
    }

    const std::vector<const char*> options = c_strings(request.options);
    const nvrtcResult status = FUNCTION(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data());
    const auto fetch = [&](auto get_size, auto get, std::string_view call) {
        std::size_t size = 0;
        check(get_size(program, &size), call);
        std::string bytes(size, '\0');
        check(size != 0 ? get(program, bytes.data()) : NVRTC_SUCCESS, call);
        return bytes;
    };

    Output output;
    output.log = fetch(FUNCTION(nvrtcGetProgramLogSize), FUNCTION(nvrtcGetProgramLog), "nvrtcGetProgramLog");
    output.log.erase(output.log.find_last_not_of('\0') + 1);
    if (status == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE) {
        throw DriverError{
            fmt::format("the installation of NVRTC {0} at {1} is incomplete: libnvrtc-builtins.so.{0} belongs "
                        "beside it. nvrtcCompileProgram says: {2}",
                        version_text(), library_.path().string(), output.log),
            status};
    }
    if (status != NVRTC_SUCCESS) {
        output.status =
            fmt::format("{} ({}) from nvrtcCompileProgram", FUNCTION(nvrtcGetErrorString)(status), int{status});
        return output;
    }
    output.succeeded = true;
    output.ptx = fetch(FUNCTION(nvrtcGetPTXSize), FUNCTION(nvrtcGetPTX), "nvrtcGetPTX");
    output.cubin = fetch(FUNCTION(nvrtcGetCUBINSize), FUNCTION(nvrtcGetCUBIN), "nvrtcGetCUBIN");
    for (const std::string& expression : request.expressions) {
        const char* symbol = nullptr;
        CALL(nvrtcGetLoweredName, program, expression.c_str(), &symbol);
        output.lowered[expression] = symbol;
    }
    return output;
}

}  // namespace winnow::backend::cuda
