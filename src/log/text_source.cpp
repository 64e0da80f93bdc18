#include "log/text_source.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <re2/re2.h>

#include "log/text.hpp"

namespace winnow::log {
namespace {

/// Whether `path` is `tail`, or ends in a slash and `tail`.
bool ends_in(std::string_view path, std::string_view tail) {
    take_prefix(tail, "./");
    return take_suffix(path, tail) && (path.empty() || path.ends_with('/'));
}

}  // namespace

TextSource::TextSource(std::string name, std::string_view text) : name_{std::move(name)} {
    std::string storage;
    text_ = plain_text(text, storage);
    for (LineCursor at{text_}; !at.at_end(); at.advance()) {
        lines_.push_back(at.line());
        if (auto marker = read_marker(at.line())) {
            marker->next = lines_.size();
            markers_.push_back(std::move(*marker));
        }
    }
}

std::optional<TextSource::Marker> TextSource::read_marker(std::string_view line) {
    if (!contains(line, "#") && !contains(line, "%:")) {
        return std::nullopt;
    }
    static const RE2& any = *new RE2{R"((?:^|\*/)\s*(?:#|%:)(?:\s|/\*.*\*/)*(?:line\b|\d|\w*\\$))", RE2::Latin1};
    static const RE2& literal =
        *new RE2{R"re(\s*#\s*(?:line\s+)?(\d{1,9})(?:\s*"([^"\\]+)"[ \d]*)?\s*(?://.*[^\\]|/\*.*\*/)?)re", RE2::Latin1};
    const re2::StringPiece text{line.data(), line.size()};
    if (!RE2::PartialMatch(text, any)) {
        return std::nullopt;
    }
    Marker marker;
    if (unsigned number = 0; RE2::FullMatch(text, literal, &number, &marker.file)) {
        marker.number = number;
    }
    return marker;
}

/// NVRTC calls a source what the application told it to, which may have more or fewer folders than this name.
bool TextSource::is_named(std::string_view file) const {
    return !name_.empty() && (ends_in(name_, file) || ends_in(file, name_));
}

/// Each line that some compiler might give this position, or nothing if any line might.
std::optional<std::vector<std::string_view>> TextSource::lines_at(const Position& position, bool is_own) const {
    std::vector<std::string_view> found;
    const auto add = [&](std::size_t index) {
        if (index < lines_.size() && position.column <= lines_[index].size() + 1) {
            found.push_back(lines_[index]);
        }
    };
    if (is_own) {
        add(position.line - 1);
    }
    bool may_be_named = is_own;  // A marker with no name keeps that of one before it.
    for (const Marker& marker : markers_) {
        if (!marker.number) {
            return std::nullopt;
        }
        const bool names_it = !marker.file.empty() && marker.file == position.file;
        may_be_named |= names_it;
        if ((names_it || (may_be_named && marker.file.empty())) && position.line >= *marker.number) {
            add(marker.next + (position.line - *marker.number));
        }
    }
    return found;
}

Located TextSource::locate(Position& position, bool unnamed, std::string_view quoted) const {
    const bool is_marked = std::ranges::count(markers_, position.file, &Marker::file) != 0 && !position.file.empty();
    const bool is_own = unnamed || is_named(position.file);
    if (!is_own && !is_marked) {
        return {Owner::anyone};
    }
    std::vector<std::string_view> lines = lines_at(position, is_own).value_or(std::vector<std::string_view>{});
    if (!quoted.empty()) {
        std::erase_if(lines, [wanted = without_spaces(quoted)](auto line) { return without_spaces(line) != wanted; });
    }
    if (!unnamed && !quoted.empty() && lines.empty()) {
        return {Owner::anyone};  // It may be a header of the same name.
    }
    if (!is_marked && !name_.empty()) {
        position.file = name_;
    }
    if (!lines.empty() && std::ranges::adjacent_find(lines, std::not_equal_to{}) == lines.end()) {
        return {Owner::user, lines.front()};
    }
    return {Owner::user, quoted};
}

}  // namespace winnow::log
