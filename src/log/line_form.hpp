#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace winnow::log {

/// A line without what changes from one build to the next: its numbers, addresses and paths.
struct LineForm {
    /// Stands in `text` for a value. No line holds it.
    static constexpr char blank = '\n';

    std::string text;
    /// One for each blank, pointing into the line. The space before a value is a value too, as columns are padded.
    std::vector<std::string_view> values;
    /// Of a long line the form has only the start, which is enough to know it by.
    bool is_whole = true;
};

LineForm form_of(std::string_view line);

}  // namespace winnow::log
