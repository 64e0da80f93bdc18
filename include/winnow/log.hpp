#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <winnow/export.hpp>

namespace winnow {

/// What an entry of a build log means to the kernel's author.
enum class Kind {
    error,    ///< Why the build failed.
    warning,  ///< Something that the author can and should fix.
    unknown,  ///< No grammar or rule knows this line, so it is shown.
    remark,   ///< A performance fact: not vectorized, registers, spills.
    noise,    ///< Progress, success, counts, a vendor's bogus warning.
};

/// How much of a log to show. Errors are shown at every level, and unknown lines with the warnings.
enum class Show { none, warnings, remarks, all };

/// A place in a source. What is not known is empty or 0.
struct Position {
    std::string file{};
    unsigned line = 0;    ///< From 1.
    unsigned column = 0;  ///< From 1, in bytes.

    bool operator==(const Position&) const = default;
};

/// More about an entry: a candidate, a macro expansion, an include or an instantiation.
struct Note : Position {
    std::string message{};
    std::string excerpt{};  ///< The source line at the position.
};

/// One diagnostic, or one line of chatter, with all the lines that belong to it.
struct Entry : Position {
    Kind kind = Kind::unknown;
    std::string message{};
    std::string excerpt{};  ///< The source line at the position.
    std::string code{};     ///< The vendor's name for the message, such as "177".
    std::string check{};    ///< Its name on every vendor, such as "unused-variable".
    std::string rule{};     ///< The id of the rule that decided `kind`, or else gave `check`.
    std::vector<Note> notes{};
    std::vector<std::pair<std::string, std::string>> facts{};  ///< Such as {"registers", "32"}.
    std::size_t first_line = 0;  ///< In the raw log, from 1; 0 for an entry that winnow made.
    std::size_t last_line = 0;
};

/// A compiler's log, sorted by the rules. Immutable, and cheap to copy.
class WINNOW_API Log {
public:
    Log() = default;
    Log(std::string raw, std::vector<Entry> entries);

    /// Every entry, hidden ones too, in the order of the raw log.
    [[nodiscard]] const std::vector<Entry>& entries() const&;
    [[nodiscard]] std::vector<Entry> entries() const&& { return entries(); }
    /// The log as the compiler wrote it.
    [[nodiscard]] const std::string& raw() const&;
    [[nodiscard]] std::string raw() const&& { return raw(); }
    /// Whether the build failed, by the compiler's verdict or by the rules'.
    [[nodiscard]] bool has_errors() const;
    /// The entries that `show` selects, each once, as `file:line:column: warning: ...` with excerpts.
    [[nodiscard]] std::string text(Show show = Show::warnings) const;

private:
    struct State;
    [[nodiscard]] const State& state() const;

    std::shared_ptr<const State> state_;  // Null in an empty log, as after a move.
};

}  // namespace winnow
