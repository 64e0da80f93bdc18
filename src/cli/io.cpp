#include "cli/io.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "log/deployment.hpp"
#include "log/render.hpp"
#include "log/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::cli {
namespace {

[[noreturn]] void cannot_write() {
    throw Error{fmt::format("cannot write to stdout: {}", std::generic_category().message(errno))};
}

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        cannot_write();
    }
}

void flush() {
    if (std::fflush(stdout) != 0) {
        cannot_write();
    }
}

void complain(std::string_view message) {
    // The mistakes in a rule file come as a compiler's, which editors can jump to.
    std::string text = log::contains(log::LineCursor{message}.line(), ": error: ") ? "" : "winnow: error: ";
    for (log::LineCursor at{message}; !at.at_end(); at.advance()) {
        text += log::printable(at.line()) + '\n';
    }
    os::write_all(STDERR_FILENO, text);
}

void warn(std::string_view message) {
    os::write_all(STDERR_FILENO, "winnow: warning: " + log::printable(message) + '\n');
}

bool wants_colour() {
    return os::wants_colour(STDOUT_FILENO);
}

log::RuleFiles read_layers(const std::vector<std::string>& paths) {
    log::RuleFiles layers = log::deployment_rules([](const std::string& mistakes) { throw Error{mistakes}; });
    for (const std::string& path : paths) {
        for (const auto& file : log::rule_files_at(path)) {
            layers.push_back(log::read_rule_file(file, layers));
        }
    }
    return layers;
}

log::RuleSet read_rules(const RuleChoice& choice) {
    return {choice.vendor, choice.driver_version, read_layers(choice.files)};
}

std::string name_of_log(const std::string& file) {
    return file == "-" ? "stdin" : file;
}

log::StreamedLog read_log(const std::string& file, log::RuleSet rules, log::SortOptions options) {
    std::string raw =
        file == "-" ? os::read_all(STDIN_FILENO, "stdin", log::max_log_size) : os::read_file(file, log::max_log_size);
    try {
        return {std::move(raw), std::move(rules), std::move(options)};
    } catch (const Error& error) {
        throw Error{fmt::format("cannot read '{}': {}", name_of_log(file), error.what())};
    }
}

}  // namespace winnow::cli
