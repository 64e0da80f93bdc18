#pragma once

#include <cstddef>
#include <string_view>

#include <winnow/log.hpp>

#include "log/heading.hpp"
#include "log/text.hpp"

namespace winnow::log {

/// An entry ends once it has about this many notes, and further ones are entries of their own. It bounds the memory
/// that one entry takes.
inline constexpr std::size_t max_notes = 10'000;

/// An entry as the compiler wrote it. The views point into the parser's text.
struct Original {
    std::string_view text{};  ///< The entry's own line, without its include stack.
    Place place{};
};

/// Splits plain text into entries, so that every non-blank line is in exactly one. It knows grammars and no vendor's
/// messages: an entry has the kind that its severity says, or is unknown.
class Parser {
public:
    explicit Parser(std::string_view text) : at_{text}, start_{at_} { at_.skip_blank_lines(); }

    [[nodiscard]] bool at_end() const { return at_.at_end(); }
    /// The first line of the next entry.
    [[nodiscard]] const LineCursor& next_line() const { return at_; }

    /// Fills an empty entry with the next one.
    Original read(Entry& entry);

    /// Cuts the entry that was read last down to its first line. The rest is read again, as entries of their own.
    void unread_body(Entry& entry);

private:
    LineCursor at_;
    LineCursor start_;  ///< Of the entry that was read last.
};

}  // namespace winnow::log
