#include "log/text.hpp"

#include <algorithm>
#include <charconv>

#include <re2/re2.h>

namespace winnow::log {

std::optional<unsigned> take_first_number(std::string_view& text) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) {
        return std::nullopt;
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::optional<unsigned> take_last_number(std::string_view& text) {
    std::size_t start = text.size();
    while (start > 0 && is_digit(text[start - 1])) {
        --start;
    }
    std::string_view digits = text.substr(start);
    const auto number = take_first_number(digits);
    if (number) {
        text = text.substr(0, start);
    }
    return number;
}

std::string_view plain_text(std::string_view raw, std::string& storage) {
    take_prefix(raw, "\xEF\xBB\xBF");
    const bool has_marks = contains(raw, "\x1B") || contains(raw, "\xEF\xBB\xBF");
    if (!has_marks && !contains(raw, "\r") && !contains(raw, {"\0", 1})) {
        return raw;
    }
    storage = raw;
    std::erase(storage, '\0');
    if (has_marks) {
        // Colours and the like (CSI), hyperlinks (OSC), the choice of character set that `tput sgr0` makes, and the
        // byte-order marks of files that were joined.
        static const RE2& mark =
            *new RE2{R"(\x1B(\[[0-?]*[ -/]*[@-~]|\][^\a\x1B\n]*(\a|\x1B\\)|\(B)|\xEF\xBB\xBF)", RE2::Latin1};
        RE2::GlobalReplace(&storage, mark, "");
    }
    // A carriage return before more text ends a line, as after a progress bar.
    const bool has_newline = contains(raw, "\n");
    for (std::size_t at = storage.find('\r'); at != std::string::npos; at = storage.find('\r', at + 1)) {
        if (!has_newline || !contains({"\r\n\0", 3}, {&storage[at + 1], 1})) {
            storage[at] = '\n';
        }
    }
    std::erase(storage, '\r');
    return storage;
}

}  // namespace winnow::log
