#include "promises.hpp"

#include <algorithm>

#include <winnow/error.hpp>

#include "log/render.hpp"
#include "log/text.hpp"

namespace winnow::test {
namespace {

bool covers_each_line_once(const Log& result) {
    std::string storage;
    log::LineCursor at{log::plain_text(result.raw(), storage)};
    for (const Entry& entry : result.entries()) {
        if (entry.first_line == 0) {
            continue;
        }
        at.skip_blank_lines();
        if (at.at_end() || entry.first_line != at.number() || entry.last_line < entry.first_line) {
            return false;
        }
        for (; at.number() <= entry.last_line; at.advance()) {
            if (at.at_end()) {
                return false;
            }
        }
    }
    at.skip_blank_lines();
    return at.at_end();
}

bool has_control_character(const std::string& text) {
    return std::any_of(text.begin(), text.end(),
                       [](char c) { return (c >= 0 && c < ' ' && c != '\n' && c != '\t') || c == '\x7F'; });
}

/// Whether every error of `plain` starts an entry of `ruled` that is an error too, or a summary by some rule.
bool keeps_errors(const Log& plain, const Log& ruled) {
    return std::all_of(plain.entries().begin(), plain.entries().end(), [&](const Entry& before) {
        return before.kind != Kind::error || before.first_line == 0 || !before.rule.empty() ||
               std::any_of(ruled.entries().begin(), ruled.entries().end(), [&](const Entry& after) {
                   return after.first_line == before.first_line &&
                          (after.kind == Kind::error || (after.kind == Kind::noise && !after.rule.empty()));
               });
    });
}

}  // namespace

std::string broken_promise(const std::string& raw, const log::RuleFiles& layers, const log::SortOptions& options) {
    Log result;
    try {
        result = log::filter(raw, log::RuleSet{"", "", layers}, options);
    } catch (const Error& error) {
        return !options.is_from_driver && log::contains(error.what(), "UTF-") ? "" : "any text is a log";
    }
    if (result.raw() != raw) {
        return "the raw log is kept as it was";
    }
    if (options.is_from_driver && !covers_each_line_once(result)) {
        return "every non-blank line is in exactly one entry";
    }
    const auto is_out_of_order = [](const Entry& a, const Entry& b) { return b.first_line - 1 <= a.first_line - 1; };
    if (std::ranges::adjacent_find(result.entries(), is_out_of_order) != result.entries().end()) {
        return "entries are in the order of the log";
    }
    std::vector<Entry> streamed;
    const log::StreamedLog stream{raw, log::RuleSet{"", "", layers}, options};
    const bool has_error = stream.for_each([&](const Entry& entry) { streamed.push_back(entry); });
    if (log::render(streamed, Show::all, false) != result.text(Show::all) || has_error != result.has_errors() ||
        has_error != stream.has_error()) {
        return "a streamed log has the same entries";
    }
    if (options.succeeded == false && !result.has_errors()) {
        return "a failed build shows a cause";
    }
    if (options.succeeded == true && layers.empty() && !options.warnings_as_errors && result.has_errors()) {
        return "the text of a log never fails a build";
    }
    if (has_control_character(result.text(Show::all))) {
        return "rendered text is safe for a terminal";
    }
    if (!layers.empty() && options.succeeded == false &&
        !keeps_errors(log::filter(raw, log::RuleSet{"", "", {}}, options), result)) {
        return "no rule hides an error";
    }
    return "";
}

}  // namespace winnow::test
