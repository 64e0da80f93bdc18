#include <filesystem>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "cli/commands.hpp"
#include "cli/io.hpp"
#include "log/deployment.hpp"
#include "os/child.hpp"
#include "os/environment.hpp"

namespace winnow::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view preload_name = "libwinnow_preload.so";

/// As a shell's.
constexpr int exit_cannot_run = 126;
constexpr int exit_not_found = 127;

fs::path find_preload() {
    fs::path path = (os::program_file().parent_path() / WINNOW_WRAPPER_FOLDER / preload_name).lexically_normal();
    if (std::error_code ignored; !fs::exists(path, ignored)) {
        throw Error{fmt::format("there is no '{}': it comes with a winnow that is built with OpenCL", path.string())};
    }
    if (path.native().find_first_of(":;") != std::string::npos) {
        throw Error{fmt::format("'{}' cannot be preloaded: move winnow to a path without ':' or ';'", path.string())};
    }
    return path;
}

/// The list is separated by colons.
void put_first(const char* variable, const std::string& item) {
    const auto others = os::variable(variable);
    os::set_variable(variable, (others ? item + ':' + *others : item).c_str());
}

}  // namespace

int run_program(const std::vector<std::string>& command) {
    // The wrapper can only warn of these mistakes.
    log::deployed_show();
    log::deployment_wants_all_warnings();
    read_layers({});

    // A site may have turned the wrapper on, and two of them would filter each other's logs.
    if (os::variable("LD_PRELOAD").value_or("").find(preload_name) == std::string::npos) {
        const fs::path preload = find_preload();
        const bool has_space = preload.native().find(' ') != std::string::npos;  // LD_PRELOAD would be split there.
        if (has_space) {
            put_first("LD_LIBRARY_PATH", preload.parent_path());
        }
        put_first("LD_PRELOAD", has_space ? preload.filename() : preload);
    }
    put_first("ASAN_OPTIONS", "verify_asan_link_order=0");  // GCC's AddressSanitizer wants to be the first library.

    const std::error_code error = os::become(command);
    complain(fmt::format("cannot run '{}': {}", command.front(), error.message()));
    return error == std::errc::no_such_file_or_directory ? exit_not_found : exit_cannot_run;
}

}  // namespace winnow::cli
