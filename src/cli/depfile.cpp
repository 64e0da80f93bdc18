#include "cli/depfile.hpp"

#include <glob.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "log/render.hpp"

// Ninja and CMake read a subset of Make's syntax, so a name leaves that subset only where Make would misread it.

namespace winnow::cli {
namespace {

enum class Role { target, cmake_target, prerequisite };

bool has_any(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

/// Make takes a name for a pattern if it has a wildcard, and keeps it as it is only if that pattern matches no file.
bool matches_as_pattern(const std::string& name) {
    if (!has_any(name, "*?[")) {
        return false;
    }
    glob_t matches{};
    const bool found = ::glob(name.c_str(), GLOB_NOSORT, nullptr, &matches) == 0;
    ::globfree(&matches);
    return found;
}

std::string without_wildcards(std::string_view name) {
    std::string pattern;
    for (const char c : name) {
        pattern += has_any("*?[\\", {&c, 1}) ? std::string{'\\', c} : std::string{c};
    }
    return pattern;
}

/// Adds the backslash that quotes the next character. Those just before it then need quoting too.
void quote_next(std::string& word) {
    const std::size_t backslashes = word.size() - (word.find_last_not_of('\\') + 1);
    word.append(backslashes + 1, '\\');
}

void check_spelling(const std::string& name, Role role) {
    const char* cause = nullptr;
    if (has_any(name, role == Role::target ? "\n\t" : "\n")) {
        cause = "it holds a line break or a tab";
    } else if (name.ends_with(')') && has_any(name, "(")) {
        cause = "it reads as a member of an archive";
    } else if (name.find_last_of("\\ \t\r\v\f") == name.size() - 1) {
        cause = "it ends in a backslash or white space";
    }
    if (cause != nullptr) {
        throw Error{
            fmt::format("--depfile: a Make rule cannot name '{}', as {}: rename it", log::printable(name), cause)};
    }
}

std::string spelled(const std::string& name, Role role) {
    check_spelling(name, role);
    const std::string_view special = role == Role::target ? " #:;%" : " \t#:;|";
    std::string word;
    for (const char c : matches_as_pattern(name) ? without_wildcards(name) : name) {
        if (c == '=' && (role == Role::target || word.ends_with('\\'))) {
            word += "$(strip =)";  // No backslash keeps this one from starting an assignment.
            continue;
        }
        if (has_any(special, {&c, 1})) {
            quote_next(word);
        }
        if (c == ';') {  // Make looks for a recipe both before and after it expands the line.
            quote_next(word);
        }
        word += c == '$' ? "$$" : std::string{c};
    }
    return word;
}

}  // namespace

void write_depfile(const std::filesystem::path& path, const std::set<std::filesystem::path>& inputs) {
    const std::filesystem::path output = std::filesystem::path{path}.replace_extension();
    std::string target = spelled(output, Role::target);
    if (target.ends_with('&')) {
        target += ' ';  // "&:" would group targets.
    }
    std::vector<std::string> words;
    words.reserve(inputs.size());
    for (const std::filesystem::path& input : inputs) {
        words.push_back(spelled(std::filesystem::absolute(input), Role::prerequisite));
    }
    // A first word with an equals sign would set a variable for the target.
    const auto is_plain = [](const std::string& word) { return !has_any(word, "="); };
    if (std::stable_partition(words.begin(), words.end(), is_plain) == words.begin()) {
        words.emplace(words.begin(), "$^");  // Make expands it to nothing, and Ninja skips it.
    }

    const std::string prerequisites = fmt::format(": \\\n  {}\n", fmt::join(words, " \\\n  "));
    std::ofstream file{path};
    file << target << prerequisites;
    if (output.is_absolute() && has_any(target, "=")) {
        // CMake knows the target only with a bare equals sign. To Make, this sets a variable that nothing uses.
        file << spelled(output, Role::cmake_target) << prerequisites;
    }
    if (!file.flush()) {
        throw Error{fmt::format("cannot write '{}': {}", path.string(), std::generic_category().message(errno))};
    }
}

}  // namespace winnow::cli
