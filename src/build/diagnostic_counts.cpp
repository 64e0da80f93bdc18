#include "build/diagnostic_counts.hpp"

#include <array>

#include <fmt/core.h>
#include <re2/re2.h>

namespace winnow::build {
namespace {

/// Matches up to the end of the last count. Its first group is the text before that, and the others are the lines
/// between the pieces. A number that stands before such a line is taken to be under 20, as the line may begin with
/// digits too.
std::string pattern() {
    constexpr std::string_view lines = R"(((?:.*\n)*?))";
    constexpr std::string_view what = " (?:warning|error)";
    return fmt::format(R"(((?s:.*)\n|)(?:\d+{1}s?|(?:1\d|[2-9]){0}{1}s|1{0}{1}){0})"
                       R"((?: and {0}\d\d??{0} errors?{0})? generated{0}\.\n)",
                       lines, what);
}

}  // namespace

std::string without_diagnostic_counts(std::string_view text) {
    static const RE2& last_count = *new RE2{pattern(), RE2::Latin1};
    std::string tail;
    std::array<re2::StringPiece, 9> groups;
    while (last_count.Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, groups.data(),
                            static_cast<int>(groups.size()))) {
        std::string kept;
        for (std::size_t i = 2; i < groups.size(); ++i) {
            kept.append(groups[i].begin(), groups[i].end());
        }
        tail.insert(0, kept.append(text.substr(groups[0].size())));
        text = text.substr(0, groups[1].size());
    }
    return std::string{text} + tail;
}

}  // namespace winnow::build
