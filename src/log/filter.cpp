#include "log/filter.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "log/strand_sorter.hpp"
#include "log/text.hpp"

namespace winnow::log {
namespace {

/// A log is mostly ASCII, so in UTF-16 most of its characters have a NUL in the same half.
void check_encoding(std::string_view raw) {
    constexpr std::size_t most_read = 512;
    const std::size_t characters = std::min(raw.size() / 2, most_read);
    std::size_t little_endian = 0;
    std::size_t big_endian = 0;
    for (std::size_t i = 0; i < characters; ++i) {
        little_endian += raw[2 * i] != '\0' && raw[2 * i + 1] == '\0' ? 1U : 0U;
        big_endian += raw[2 * i] == '\0' && raw[2 * i + 1] != '\0' ? 1U : 0U;
    }
    const std::size_t enough = std::max<std::size_t>(characters / 2, 2) + 1;
    const char* encoding = nullptr;
    if (raw.starts_with({"\xFF\xFE\0\0", 4}) || raw.starts_with({"\0\0\xFE\xFF", 4})) {
        encoding = "UTF-32";
    } else if (raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF")) {
        encoding = "UTF-16";
    } else if (std::max(little_endian, big_endian) >= enough) {
        encoding = little_endian > big_endian ? "UTF-16LE" : "UTF-16BE";
    } else {
        return;
    }
    throw Error{
        fmt::format("the log is in {0}: save it as UTF-8, or convert it with `iconv -f {0} -t UTF-8`", encoding)};
}

void check(std::string_view raw, const SortOptions& options) {
    if (raw.size() > max_log_size) {
        throw Error{fmt::format("the log is larger than the limit of {} MiB: split it", max_log_size >> 20U)};
    }
    if (!options.is_from_driver) {
        check_encoding(raw);
    }
}

Prefix prefix_of(std::string_view text, const RuleSet& rules, const SortOptions& options) {
    return options.is_from_driver ? Prefix{} : Prefix{text, rules};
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

Log filter(std::string raw, const RuleSet& rules, const SortOptions& options) {
    check(raw, options);
    std::string storage;
    const std::string_view text = plain_text(raw, storage);
    const std::size_t lines = count_filled_lines(text);
    std::vector<Entry> entries;
    if (lines != 0 || options.succeeded == false) {
        entries.reserve(lines);
        if (const Prefix prefix = prefix_of(text, rules, options); prefix.empty()) {
            for (Sorter sorter{text, rules, options}; sorter.read(entries);) {
            }
        } else {
            const std::vector<Strand> strands = split_into_strands(std::string{text}, prefix);
            for (StrandSorter sorter{strands, rules, options}; Entry* entry = sorter.next();) {
                entries.push_back(std::move(*entry));
            }
        }
    }
    return {std::move(raw), std::move(entries)};
}

StreamedLog::StreamedLog(std::string raw, RuleSet rules, SortOptions options)
    : rules_{std::move(rules)}, options_{std::move(options)} {
    check(raw, options_);
    std::string text;
    if (const std::string_view plain = plain_text(raw, text); text.empty()) {
        raw.erase(0, raw.size() - plain.size());
        text.swap(raw);
    }
    std::string{}.swap(raw);  // Strands may need its room.
    count_filled_lines(text);
    const Prefix prefix = prefix_of(text, rules_, options_);
    strands_ = split_into_strands(std::move(text), prefix);
}

bool StreamedLog::for_each(const std::function<void(const Entry&)>& visit) const {
    bool has_error = false;
    for (StrandSorter sorter{strands_, rules_, options_}; const Entry* entry = sorter.next();) {
        has_error |= is_error(*entry);
        visit(*entry);
    }
    return has_error;
}

void StreamedLog::for_each_with_lines(
    const std::function<void(const Entry&, std::span<const NumberedLine>)>& visit) const {
    for (StrandSorter sorter{strands_, rules_, options_}; const Entry* entry = sorter.next();) {
        visit(*entry, sorter.lines());
    }
}

bool StreamedLog::has_error() const {
    for (StrandSorter sorter{strands_, rules_, options_}; const Entry* entry = sorter.next();) {
        if (is_error(*entry)) {
            return true;
        }
    }
    return false;
}

}  // namespace winnow::log
