#include "log/filter.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "log/text.hpp"

namespace winnow::log {
namespace {

void check_size(std::string_view raw) {
    if (raw.size() > max_log_size) {
        throw Error{fmt::format("the log is larger than the limit of {} MiB: split it", max_log_size >> 20U)};
    }
}

std::size_t count_filled_lines(std::string_view text) {
    std::size_t count = 0;
    for (LineCursor at{text}; !at.at_end(); at.advance()) {
        if (!at.line().empty() && ++count > max_log_lines) {
            throw Error{fmt::format("the log has more than the limit of {} lines: split it", max_log_lines)};
        }
    }
    return count;
}

bool is_error(const Entry& entry) {
    return entry.kind == Kind::error;
}

}  // namespace

Log filter(std::string raw, const RuleSet& rules, const FilterOptions& options) {
    check_size(raw);
    std::string storage;
    const std::string_view text = plain_text(raw, storage);
    const std::size_t lines = count_filled_lines(text);
    std::vector<Entry> entries;
    if (lines != 0 || options.succeeded == false) {
        entries.reserve(lines);
        for (Sorter sorter{text, rules, options}; sorter.read(entries);) {
        }
    }
    return {std::move(raw), std::move(entries)};
}

bool has_error(const Log& log) {
    return std::any_of(log.entries().begin(), log.entries().end(), is_error);
}

StreamedLog::StreamedLog(std::string raw, RuleSet rules, FilterOptions options)
    : rules_{std::move(rules)}, options_{std::move(options)} {
    check_size(raw);
    if (const std::string_view plain = plain_text(raw, text_); text_.empty()) {
        raw.erase(0, raw.size() - plain.size());
        text_ = std::move(raw);
    }
    count_filled_lines(text_);
}

bool StreamedLog::for_each(const std::function<void(const Entry&)>& visit) const {
    bool has_error = false;
    Sorter sorter{text_, rules_, options_};
    for (std::vector<Entry> entries; sorter.read(entries); entries.clear()) {
        for (const Entry& entry : entries) {
            has_error |= is_error(entry);
            visit(entry);
        }
    }
    return has_error;
}

bool StreamedLog::has_error() const {
    Sorter sorter{text_, rules_, options_};
    for (std::vector<Entry> entries; sorter.read(entries); entries.clear()) {
        if (std::any_of(entries.begin(), entries.end(), is_error)) {
            return true;
        }
    }
    return false;
}

}  // namespace winnow::log
