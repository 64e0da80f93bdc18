#include "log/parser.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace winnow::log {
namespace {

/// EDG indents an excerpt by two spaces, and the rest of a wrapped message by ten.
constexpr std::string_view edg_excerpt_indent = "  ";
constexpr std::string_view edg_wrap_indent = "          ";

/// One heading with the lines under it.
struct Part {
    Note head;
    std::vector<Note> details{};
};

Note make_note(const Place& place, std::string_view message) {
    return {{std::string{place.file}, place.line, place.column}, std::string{message}};
}

Kind kind_of(Severity severity) {
    switch (severity) {
        case Severity::error: return Kind::error;
        case Severity::warning: return Kind::warning;
        case Severity::remark: return Kind::remark;
        case Severity::note: break;
    }
    return Kind::unknown;
}

bool is_caret_line(std::string_view line) {
    return std::all_of(line.begin(), line.end(), [](char c) { return is_space(c) || c == '~' || c == '^'; }) &&
           contains(line, "^");
}

bool starts_part(std::string_view line) {
    return read_include(line) || read_heading(line);
}

/// A line of an excerpt as Clang 17 and later write it: `   12 | text`, or `      | ^~~`.
struct Gutter {
    unsigned number;
    std::string_view text;
};

std::optional<Gutter> read_gutter(std::string_view line) {
    std::string_view rest = trim_left(line);
    const auto number = take_first_number(rest);
    if (number ? !take_prefix(rest, " |") : rest.size() == line.size() || !take_prefix(rest, "|")) {
        return std::nullopt;
    }
    take_prefix(rest, " ");
    return Gutter{number.value_or(0), rest};
}

/// The byte of `text` at which its character number `index` starts.
std::size_t byte_of(std::string_view text, std::size_t index) {
    for (std::size_t byte = 0; byte < text.size(); ++byte) {
        if (starts_character(text[byte]) && index-- == 0) {
            return byte;
        }
    }
    return text.size() + index;
}

/// Clang turns the tabs of an excerpt into spaces, which moves the text away from its column. This moves it back.
void realign(Note& note, std::string_view caret_line) {
    const std::size_t caret = caret_line.find('^');
    if (caret == npos || note.column == 0 || caret < note.column) {
        return;
    }
    note.excerpt.erase(0, std::min(caret + 1 - note.column, note.excerpt.find_first_not_of(' ')));
}

/// Reads the lines that belong to one heading.
class BodyReader {
public:
    BodyReader(const Heading& heading, LineCursor& at)
        : heading_{heading}, at_{at}, part_{make_note(heading.place, heading.message)} {}

    Part read() && {
        if (heading_.spelling.line != 0) {
            part_.details.push_back(make_note(heading_.spelling, "expanded from here"));
        }
        // What EDG indents under a heading is a wrapped message or a detail.
        if (has_place() && (heading_.grammar == Grammar::clang || !at_.line().starts_with(' '))) {
            read_rest_of_message();
        }
        while (!at_.at_end() && part_.details.size() < max_notes &&
               (read_numbered_excerpt() || read_excerpt() || read_detail())) {
        }
        return std::move(part_);
    }

private:
    [[nodiscard]] bool has_place() const { return heading_.place.line != 0; }
    [[nodiscard]] bool is_edg() const {
        return heading_.grammar == Grammar::edg || heading_.grammar == Grammar::edg_wrapped;
    }

    /// `#pragma message` and `static_assert` can put any lines between a heading and its excerpt.
    void read_rest_of_message() {
        LineCursor excerpt = at_;
        while (!read_gutter(excerpt.line()) && !is_caret_line(excerpt.next().line())) {
            if (excerpt.line().empty() || starts_part(excerpt.line()) || excerpt.number() - at_.number() >= max_notes) {
                return;
            }
            excerpt.advance();
        }
        for (; at_.number() < excerpt.number(); at_.advance()) {
            part_.details.push_back(make_note({}, at_.line()));
        }
    }

    bool read_numbered_excerpt() {
        const auto gutter =
            heading_.grammar == Grammar::clang && !has_excerpt_ ? read_gutter(at_.line()) : std::nullopt;
        if (!gutter) {
            return false;
        }
        if (gutter->number == 0) {
            realign(part_.head, gutter->text);
        } else if (gutter->number == heading_.place.line) {
            part_.head.excerpt = gutter->text;
        }
        at_.advance();
        return true;
    }

    /// The caret tells an excerpt from everything else, whatever the excerpt looks like.
    bool read_excerpt() {
        if (has_excerpt_ || !has_place()) {
            return false;
        }
        const LineCursor below = at_.next();
        if (!is_caret_line(below.line())) {
            return false;
        }
        std::string_view excerpt = at_.line();
        std::string_view caret = below.line();
        if (is_edg()) {
            if (take_prefix(caret, edg_excerpt_indent)) {
                take_prefix(excerpt, edg_excerpt_indent);
            }
            part_.head.column = static_cast<unsigned>(byte_of(excerpt, caret.find('^')) + 1);
        }
        part_.head.excerpt = excerpt;
        has_excerpt_ = true;
        at_ = below.next();
        if (!is_edg()) {
            realign(part_.head, caret);
            skip_fix_it();
        }
        return true;
    }

    /// A fix-it in the first column looks like any other line, except that the message quotes it.
    void skip_fix_it() {
        const std::string_view line = at_.line();
        std::string_view message = heading_.message;
        const bool is_quoted = take_suffix(message, "'?") && take_suffix(message, line) && message.ends_with('\'');
        if (!line.empty() && (is_space(line.front()) || is_quoted) && !starts_part(line)) {
            at_.advance();
        }
    }

    bool read_detail() {
        const std::string_view line = at_.line();
        if (line.empty()) {
            return false;
        }
        if (is_edg() && read_instantiation_place(line)) {
            at_.advance();
            return true;
        }
        // A warning without a position is often noise, which must not take an unknown line with it.
        const bool takes_indented = has_place() || heading_.severity == Severity::error;
        if (!(line.starts_with(">>>") || (takes_indented && is_space(line.front()))) || starts_part(line)) {
            return false;
        }
        if (continues_message(line)) {
            part_.head.message += part_.head.message.empty() ? "" : " ";
            part_.head.message += trim_left(line);
        } else {
            part_.details.push_back(is_edg() ? edg_detail(trim_left(line)) : make_note({}, trim_left(line)));
        }
        at_.advance();
        return true;
    }

    [[nodiscard]] bool continues_message(std::string_view line) const {
        return part_.head.message.empty() ||
               (heading_.grammar == Grammar::edg_wrapped && !has_excerpt_ && part_.details.empty() &&
                take_prefix(line, edg_wrap_indent) && !is_space(line.front()) && !line.starts_with("detected during"));
    }

    /// `(575): here`, under the instantiation that it places.
    bool read_instantiation_place(std::string_view line) {
        const auto place = take_suffix(line, ": here") ? read_edg_place(line) : std::nullopt;
        if (!place || part_.details.empty()) {
            return false;
        }
        Note& detail = part_.details.back();
        static_cast<Position&>(detail) = make_note(in_own_file(*place), {});
        return true;
    }

    /// `instantiation of "f<int>" at line 12 of a.cu` has a place; other details have none.
    [[nodiscard]] Note edg_detail(std::string_view text) const {
        constexpr std::string_view marker = "\" at line ";
        if (const std::size_t at = text.rfind(marker); at != npos) {
            std::string_view rest = text.substr(at + marker.size());
            if (const auto line = take_first_number(rest); line && (rest.empty() || take_prefix(rest, " of "))) {
                return make_note(in_own_file({rest, *line}), text.substr(0, at + 1));
            }
        }
        return make_note({}, text);
    }

    /// EDG leaves out a file name that is the heading's.
    [[nodiscard]] Place in_own_file(const Place& place) const {
        // Copying a name without bound for every detail would not be linear in the log.
        constexpr std::size_t longest_path = 4096;
        return {place.file.empty() ? heading_.place.file.substr(0, longest_path) : place.file, place.line};
    }

    const Heading& heading_;
    LineCursor& at_;
    Part part_;
    bool has_excerpt_ = false;
};

void append(std::vector<Note>& notes, std::vector<Note>&& more) {
    notes.insert(notes.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

/// Innermost first, as notes are read.
std::vector<Note> read_include_stack(LineCursor& at) {
    std::vector<Note> stack;
    for (; const auto place = stack.size() < max_notes ? read_include(at.line()) : std::nullopt; at.advance()) {
        stack.push_back(make_note(*place, "included from here"));
    }
    std::reverse(stack.begin(), stack.end());
    return stack;
}

void read_notes(LineCursor& at, std::vector<Note>& notes) {
    while (notes.size() < max_notes) {
        LineCursor ahead = at;
        ahead.skip_blank_lines();
        while (read_include(ahead.line())) {
            ahead.advance();
        }
        const auto heading = contains(ahead.line(), "note") ? read_heading(ahead.line()) : std::nullopt;
        if (!heading || heading->severity != Severity::note) {
            return;
        }
        at = ahead.next();
        Part part = BodyReader{*heading, at}.read();
        notes.push_back(std::move(part.head));
        append(notes, std::move(part.details));
    }
}

Original read_diagnostic(const Heading& heading, LineCursor& at, Entry& entry) {
    const std::string_view text = at.line();
    at.advance();
    Part part = BodyReader{heading, at}.read();
    entry.kind = kind_of(heading.severity);
    entry.code = heading.code;
    entry.message = std::move(part.head.message);
    entry.excerpt = std::move(part.head.excerpt);
    entry.notes = std::move(part.details);
    static_cast<Position&>(entry) = std::move(static_cast<Position&>(part.head));
    // A remark is hidden, and a note without a position may not be about it.
    if (heading.severity != Severity::remark || entry.line != 0) {
        read_notes(at, entry.notes);
    }
    return {text, {heading.place.file, entry.line, entry.column}};
}

}  // namespace

Original Parser::read(Entry& entry) {
    start_ = at_;
    entry.first_line = at_.number();
    Original original{at_.line()};
    std::vector<Note> includes = read_include_stack(at_);
    if (const auto heading = read_heading(at_.line())) {
        original = read_diagnostic(*heading, at_, entry);
        append(entry.notes, std::move(includes));
    } else if (includes.empty()) {
        entry.message = trim_left(original.text);
        at_.advance();
    } else {
        entry.message = original.text;
        includes.pop_back();
        entry.notes = std::move(includes);
    }
    entry.last_line = at_.number() - 1;
    at_.skip_blank_lines();
    return original;
}

void Parser::unread_body(Entry& entry) {
    entry.notes.clear();
    entry.last_line = entry.first_line;
    at_ = start_.next();
    at_.skip_blank_lines();
}

}  // namespace winnow::log
