#pragma once

// What launchers, loggers, test runners and people put at the start of a line. A prefix is a row of such marks.

#include <string>
#include <string_view>

namespace winnow::log {

/// How far a mark by itself shows that a line has a prefix.
enum class Trust {
    word,     ///< Any sentence may start so.
    weak,     ///< A compiler's line may start so: `[name]`, `name:`.
    level,    ///< `INFO`, which is sure after another mark and else weak.
    sure,     ///< No compiler's log has it on every line: `[0]`, `12:`, `>`.
    certain,  ///< Nor on any, even if a grammar could read the line: a date and time.
};

/// One kind of mark.
struct Mark;

Trust trust_in(const Mark& mark);

/// Removes a mark of this kind from the start of `text`, with the space before it, and says whether it was there.
bool take_mark(std::string_view& text, const Mark& mark);

/// Removes the most specific mark that `text` starts with. Null if there is none.
const Mark* take_any_mark(std::string_view& text);

/// What may tell who wrote a line: its prefix without times and levels.
std::string without_times_and_levels(std::string_view prefix);

}  // namespace winnow::log
