#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "log/marks.hpp"
#include "log/rule_set.hpp"

namespace winnow::log {

/// What one program put before the lines that passed through it.
struct PrefixLayer {
    std::vector<const Mark*> marks{};
    std::size_t gap = 0;    ///< The space after the last mark. Any more is the line's own indentation,
    std::size_t width = 0;  ///< unless that mark and the space are padded to this width.

    /// The rest of a line, or nothing if it does not start with the marks. A blank line may lack the last ones.
    [[nodiscard]] std::optional<std::string_view> strip(std::string_view line) const;
};

/// What stands before the lines of a saved log: timestamps, ranks, a test runner's marks.
class Prefix {
public:
    Prefix() = default;
    /// Finds it from a sample of a plain text's lines. A start that a compiler may have written itself counts only if
    /// the grammars and rules know more of the log without it.
    Prefix(std::string_view text, const RuleSet& rules);

    [[nodiscard]] bool empty() const { return layers_.empty(); }

    /// The end of `line`, as the compiler wrote it.
    [[nodiscard]] std::string_view strip(std::string_view line) const;

private:
    std::vector<PrefixLayer> layers_;  ///< The outermost first.
};

}  // namespace winnow::log
