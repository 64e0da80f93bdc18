#include "log/render.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "log/kernel_names.hpp"
#include "log/text.hpp"
#include "os/symbols.hpp"

namespace winnow::log {
namespace {

// Clang's colours, as SGR parameters.
constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view blue = "1;34";
constexpr std::string_view magenta = "1;35";
constexpr std::string_view cyan = "1;36";
constexpr std::string_view faint = "2";

std::string_view style_of(Kind kind) {
    switch (kind) {
        case Kind::error: return red;
        case Kind::warning: return magenta;
        case Kind::remark: return blue;
        case Kind::unknown:
        case Kind::noise: break;
    }
    return faint;
}

/// The space that `text` takes up, as spaces and its own tabs.
std::string blank_like(std::string_view text) {
    std::string blank;
    for (const char c : text) {
        // Characters from U+3000 to U+DFFF, which are Chinese, Japanese and Korean, are two cells wide.
        const bool wide = static_cast<unsigned char>(c) >= 0xE3 && static_cast<unsigned char>(c) <= 0xED;
        if (starts_character(c)) {
            blank.append(wide ? 2 : 1, c == '\t' ? '\t' : ' ');
        }
    }
    return blank;
}

/// The start of the character that holds the byte at `offset`, or the end of `text`.
std::size_t character_at(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    while (offset > 0 && offset < text.size() && !starts_character(text[offset])) {
        --offset;
    }
    return offset;
}

/// "in 'k': " for an entry whose kernel the log names in another line.
std::string subject_of(const Entry& entry) {
    const std::string kernel{borrowed_kernel(entry)};
    const std::string demangled = os::demangle(kernel);
    return kernel.empty() ? "" : fmt::format("in '{}': ", printable(demangled.empty() ? kernel : demangled));
}

class Writer {
public:
    explicit Writer(bool colour) : colour_{colour} {}

    std::string write(const Entry& entry) && {
        position(entry);
        if (entry.kind != Kind::unknown) {
            label(name_of(entry.kind), style_of(entry.kind));
        }
        const bool is_diagnostic = entry.kind == Kind::error || entry.kind == Kind::warning;
        text_ += subject_of(entry);
        styled(printable(entry.message), is_diagnostic ? bold : "");
        if (const std::string& name = entry.check.empty() ? entry.code : entry.check; !name.empty()) {
            text_ += " [" + printable(name) + "]";
        }
        text_ += '\n';
        excerpt(entry, entry.excerpt);

        const Position* quoted = &entry;
        for (const Note& note : entry.notes) {
            if (note.line == 0) {
                text_ += "    " + printable(note.message) + '\n';
                continue;
            }
            position(note);
            label("note", cyan);
            text_ += printable(note.message) + '\n';
            if (static_cast<const Position&>(note) != *quoted) {
                excerpt(note, note.excerpt);
                quoted = &note;
            }
        }
        return std::move(text_);
    }

private:
    void styled(std::string_view text, std::string_view style) {
        if (colour_ && !style.empty()) {
            text_ += fmt::format("\x1B[{}m{}\x1B[0m", style, text);
        } else {
            text_ += text;
        }
    }

    void label(std::string_view name, std::string_view style) {
        styled(std::string{name} + ':', style);
        text_ += ' ';
    }

    void position(const Position& at) {
        if (at.file.empty() && at.line == 0) {
            return;
        }
        std::string where = at.file.empty() ? "<source>" : printable(at.file);
        if (at.line != 0) {
            where += at.column == 0 ? fmt::format(":{}", at.line) : fmt::format(":{}:{}", at.line, at.column);
        }
        label(where, bold);
    }

    void excerpt(const Position& at, std::string_view line) {
        if (trim_left(line).empty()) {
            return;
        }
        constexpr std::size_t reach = 120;  // How much of a long line is shown on each side of the caret.
        const bool has_caret = at.column != 0 && at.column <= line.size() + 1;
        const std::size_t caret = has_caret ? character_at(line, at.column - 1) : 0;
        const std::size_t start = character_at(line, caret - std::min(caret, reach));
        const std::size_t end = character_at(line, start + 2 * reach);
        const std::string before = (start == 0 ? "" : "...") + printable(line.substr(start, caret - start));
        const std::string number = fmt::format("{:5}", at.line);
        text_ +=
            fmt::format("{} | {}{}{}\n", number, before, printable(line.substr(caret, std::max(end, caret) - caret)),
                        end == line.size() ? "" : "...");
        if (has_caret) {
            text_ += std::string(number.size(), ' ') + " | " + blank_like(before);
            styled("^", green);
            text_ += '\n';
        }
    }

    bool colour_;
    std::string text_;
};

}  // namespace

std::string_view name_of(Kind kind) {
    constexpr std::array<std::string_view, 5> names = {"error", "warning", "unknown", "remark", "noise"};
    return names[static_cast<std::size_t>(kind)];
}

bool is_shown(Kind kind, Show show) {
    switch (kind) {
        case Kind::error: return true;
        case Kind::warning:
        case Kind::unknown: return show >= Show::warnings;
        case Kind::remark: return show >= Show::remarks;
        case Kind::noise: break;
    }
    return show == Show::all;
}

std::optional<Show> parse_show(std::string_view name) {
    constexpr std::array<std::string_view, 4> names = {"none", "warnings", "remarks", "all"};
    const auto* const found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional{static_cast<Show>(found - names.begin())};
}

std::string render(const Entry& entry, bool colour) {
    return Writer{colour}.write(entry);
}

std::string Renderer::operator()(const Entry& entry) {
    std::string text = is_shown(entry.kind, show_) ? render(entry, colour_) : "";
    // Two kernels can have the same remark, which then means something twice.
    if (!text.empty() && is_shown(entry.kind, Show::warnings) && !repeats_.is_first(text)) {
        text.clear();
    }
    return text;
}

std::string render(std::span<const Entry> entries, Show show, bool colour) {
    std::string text;
    Renderer renderer{show, colour};
    for (const Entry& entry : entries) {
        text += renderer(entry);
    }
    return text;
}

}  // namespace winnow::log
