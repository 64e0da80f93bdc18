#include "log/line_form.hpp"

#include <re2/re2.h>

#include "log/text.hpp"

namespace winnow::log {
namespace {

constexpr std::size_t longest_form = 400;
constexpr std::size_t longest_line = 4096;

/// Empty, and at the end of the line, if there is no more.
std::string_view next_value(std::string_view line, std::size_t from) {
    static const RE2& value = *new RE2{
        // A path in quotes, which may have spaces; one from the root, a drive or a dot; one that ends in a file's name.
        R"(\B'(?:[~.]*/|[A-Za-z]:\\)[^'"]+'|"(?:[~.]*/|[A-Za-z]:\\)[^'"]+")"
        R"(|(?:\B[~.]*/[\w.]|\b[A-Za-z]:[/\\])(?:[^\s'"`(),:;<>\[\]]*[^\s'"`(),:;<>\[\].])?)"
        R"(|\b(?:[\w.+-]+[/\\])+[\w.+-]+\.\w+|\b[\w.+-]+\.(?:cl|cu|cuh|h|hpp|c|cpp|ll|bc|spv|ptx|cubin|bin|o|so|tmp)\b)"
        // A UUID, an address, a hash, and any other number.
        R"(|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|0[xX][[:xdigit:]]+)"
        R"(|\b(?:[[:xdigit:]]{7,}|\d[[:xdigit:]]{5}|[a-f]+\d[[:xdigit:]]{3,})\b)"
        R"(|(?:\B-)?\d+(?:[.,]\d+)*(?:e[-+]\d+)?)",
        RE2::Latin1};
    re2::StringPiece found;
    if (!value.Match({line.data(), line.size()}, from, line.size(), RE2::UNANCHORED, &found, 1)) {
        return line.substr(line.size());
    }
    const std::size_t quote = found[0] == '\'' || found[0] == '"' ? 1 : 0;
    return {found.data() + quote, found.size() - 2 * quote};
}

}  // namespace

LineForm form_of(std::string_view line) {
    LineForm form{.text = {}, .values = {}, .is_whole = line.size() <= longest_line};
    line = line.substr(0, longest_line);
    for (std::size_t at = 0; at < line.size();) {
        const std::string_view value = next_value(line, at);
        const std::string_view before{line.data() + at, value.data()};
        const std::string_view words = value.empty() ? before : trim_right(before);
        if (form.text.size() + words.size() > longest_form) {
            form.text += words.substr(0, longest_form - std::min(longest_form, form.text.size()));
            form.is_whole = false;
            break;
        }
        form.text += words;
        if (!value.empty()) {
            form.text.append(2, LineForm::blank);
            form.values.insert(form.values.end(), {before.substr(words.size()), value});
        }
        at += before.size() + value.size();
    }
    return form;
}

}  // namespace winnow::log
