#include "log/heading.hpp"

#include <algorithm>
#include <utility>

#include "log/text.hpp"

namespace winnow::log {
namespace {

bool take_any_case(std::string_view& text, std::string_view word) {
    const bool found = text.size() >= word.size() && std::equal(word.begin(), word.end(), text.begin(),
                                                                [](char a, char b) { return a == to_lower(b); });
    text.remove_prefix(found ? word.size() : 0);
    return found;
}

std::optional<Severity> take_severity(std::string_view& text) {
    static constexpr std::pair<std::string_view, Severity> shown[] = {
        {"warning", Severity::warning},          {"error", Severity::error},
        {"fatal error", Severity::error},        {"fatal", Severity::error},
        {"catastrophic error", Severity::error}, {"internal error", Severity::error},
        {"command-line error", Severity::error}, {"command-line warning", Severity::warning},
        {"llvm error", Severity::error},         {"internal compiler error", Severity::error},
    };
    for (const auto& [word, severity] : shown) {
        if (take_any_case(text, word)) {
            return severity;
        }
    }
    // These two can hide a line, so they count only as compilers spell them.
    if (take_prefix(text, "note")) {
        return Severity::note;
    }
    if (take_prefix(text, "remark")) {
        return Severity::remark;
    }
    return std::nullopt;
}

/// Moves the flag of `text [-Werror,-Wflag]` from the message to the code.
void split_flag(Heading& heading) {
    const std::size_t open = heading.message.ends_with(']') ? heading.message.rfind(" [-") : npos;
    if (open == npos) {
        return;
    }
    std::string_view flag = heading.message.substr(open + 2);
    flag.remove_suffix(1);
    take_prefix(flag, "-Werror,");
    if ((flag.starts_with("-W") || flag.starts_with("-R")) && !contains(flag, " ")) {
        heading.code = flag;
        heading.message = heading.message.substr(0, open);
    }
}

/// `warning #177-D: text`
std::optional<Heading> read_from_severity(std::string_view text) {
    const auto severity = take_severity(text);
    if (!severity) {
        return std::nullopt;
    }
    Heading heading{.severity = *severity};
    if (take_prefix(text, " #")) {
        heading.code = text.substr(0, text.find_first_not_of("0123456789"));
        text.remove_prefix(heading.code.size());
        take_prefix(text, "-D");
    }
    text = trim_left(text);
    // ocloc writes `Error! text` and `Warning! text`.
    const bool is_shown = severity == Severity::error || severity == Severity::warning;
    if (!take_prefix(text, ":") && !(is_shown && take_prefix(text, "! "))) {
        return std::nullopt;
    }
    heading.message = trim_left(text);
    return heading;
}

/// `a.cl:3:7` or `a.cl:3`. The name may be empty, or a number.
std::optional<Place> read_clang_place(std::string_view text) {
    const auto last = take_last_number(text);
    if (!last || !take_suffix(text, ":")) {
        return std::nullopt;
    }
    std::string_view file = text;
    if (const auto line = take_last_number(file); line && take_suffix(file, ":")) {
        return *line == 0 ? Place{} : Place{file, *line, *last};  // LLVM writes <unknown>:0:0 for no position.
    }
    return *last == 0 ? Place{} : Place{text, *last};
}

/// `"a.cl", line 3`
std::optional<Place> read_quoted_place(std::string_view text) {
    const auto line = take_last_number(text);
    if (!line || !take_suffix(text, "\", line ") || !take_prefix(text, "\"")) {
        return std::nullopt;
    }
    return Place{text, *line};
}

/// `a.cl(3,7)`, as Clang writes it for Visual Studio.
std::optional<Place> read_msvc_place(std::string_view text) {
    const auto column = take_suffix(text, ")") ? take_last_number(text) : std::nullopt;
    const auto line = column && take_suffix(text, ",") ? take_last_number(text) : std::nullopt;
    if (!line || *line == 0 || !take_suffix(text, "(")) {
        return std::nullopt;
    }
    return Place{text, *line, *column};
}

/// Vivante's `(3:0)`. The second number counts the strings of the source, and is no column.
std::optional<Place> read_vivante_place(std::string_view text) {
    const auto line = take_prefix(text, "(") ? take_first_number(text) : std::nullopt;
    if (!line || !take_prefix(text, ":") || !take_first_number(text) || text != ")") {
        return std::nullopt;
    }
    return Place{.line = *line};
}

/// Moves the start of `a.cl:3:7 <Spelling=a.cl:1:2>: text` from the message to the places.
void split_pocl_place(Heading& heading) {
    const std::size_t end = heading.message.find(": ");
    if (end == npos) {
        return;
    }
    constexpr std::string_view marker = " <Spelling=";
    std::string_view where = heading.message.substr(0, end);
    Place spelling;
    if (const std::size_t at = where.find(marker); at != npos && take_suffix(where, ">")) {
        spelling = read_clang_place(where.substr(at + marker.size())).value_or(Place{});
        where = where.substr(0, at);
    }
    if (const auto place = read_clang_place(where); place && (place->column != 0 || where.ends_with(":0"))) {
        heading.grammar = Grammar::clang;
        heading.place = *place;
        heading.spelling = spelling;
        heading.message = trim_left(heading.message.substr(end + 2));
    }
}

/// ptxas has one more severity, `info`.
std::optional<Heading> read_from_ptxas_severity(std::string_view text) {
    if (std::string_view rest = text; take_prefix(rest, "info")) {
        if (rest = trim_left(rest); take_prefix(rest, ":")) {
            return Heading{.severity = Severity::remark, .message = trim_left(rest)};
        }
    }
    return read_from_severity(text);
}

/// `ptxas info    : text` or `ptxas input, line 9; fatal   : text`. That line is in the PTX, so it is no position.
std::optional<Heading> read_ptxas(std::string_view text) {
    if (!take_prefix(text, "ptxas ") && !take_prefix(text, "nvlink ")) {
        return std::nullopt;
    }
    text = trim_left(text);
    take_prefix(text, ": ");
    if (take_prefix(text, ". ")) {
        return Heading{.severity = Severity::remark, .message = trim_left(text)};
    }
    if (auto heading = read_from_ptxas_severity(text)) {
        return heading;
    }
    const std::size_t end = text.find("; ");
    return end == npos ? std::nullopt : read_from_ptxas_severity(text.substr(end + 2));
}

/// `ld.lld`, or a tool and its input: `llvm-link: a.bc`. A sentence is none.
bool names_tool(std::string_view origin) {
    const std::size_t end = origin.find(": ");
    return !contains(origin.substr(0, end), " ") && (end == npos || !contains(origin.substr(end + 2), " "));
}

/// Reads what stands before the severity, and says whether a grammar knows it.
bool read_origin(std::string_view origin, Heading& heading) {
    const auto found = [&](Grammar grammar, const std::optional<Place>& place) {
        if (place) {
            heading.grammar = grammar;
            heading.place = *place;
        }
        return place.has_value();
    };
    if (found(Grammar::clang, read_clang_place(origin)) || found(Grammar::edg, read_edg_place(origin)) ||
        found(Grammar::edg_wrapped, read_quoted_place(origin)) || found(Grammar::clang, read_msvc_place(origin)) ||
        found(Grammar::clang, read_vivante_place(origin))) {
        return true;
    }
    if (origin == "At end of source") {
        return found(Grammar::edg, Place{});
    }
    return names_tool(origin) || (origin.starts_with('<') && origin.ends_with('>'));
}

/// A line without the `[dg2] ` that ocloc puts before the logs of several devices.
std::string_view without_tag(std::string_view line) {
    const std::size_t space = line.starts_with('[') ? line.find(' ') : npos;
    return space != npos && line[space - 1] == ']' ? line.substr(space + 1) : line;
}

/// A line without VC4CL's `[W] Thu Jun  7 11:01:57 2018: `.
std::string_view without_date(std::string_view line) {
    constexpr std::size_t size = 30;
    const bool has_date = (line.starts_with("[W] ") || line.starts_with("[E] ")) && line.find(": ") == size - 2;
    return line.substr(has_date && line[17] == ':' && line[20] == ':' ? size : 0);
}

std::optional<Heading> read_any_grammar(std::string_view line) {
    if (auto heading = read_from_severity(without_tag(line))) {
        split_pocl_place(*heading);
        return heading;
    }
    if (auto heading = read_ptxas(line)) {
        return heading;
    }
    for (std::size_t end = line.find(": "); end != npos; end = line.find(": ", end + 2)) {
        if (auto heading = read_from_severity(line.substr(end + 2))) {
            if (!read_origin(trim_right(line.substr(0, end)), *heading)) {
                return std::nullopt;
            }
            if (heading->grammar == Grammar::tool) {
                split_pocl_place(*heading);  // LLD passes on the code generator's place in the same form.
            }
            return heading;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Heading> read_heading(std::string_view line) {
    if (!contains(line, ":") && !contains(line, "! ") && !line.starts_with("ptxas ")) {
        return std::nullopt;
    }
    auto heading = read_any_grammar(without_date(trim_left(line)));
    if (heading) {
        split_flag(*heading);
    }
    return heading;
}

std::optional<Place> read_include(std::string_view line) {
    if (!take_prefix(line, "In file included from ") || !take_suffix(line, ":")) {
        return std::nullopt;
    }
    return read_clang_place(line);
}

std::optional<Place> read_edg_place(std::string_view text) {
    if (!take_suffix(text, ")")) {
        return std::nullopt;
    }
    const auto line = take_last_number(text);
    if (!line || !take_suffix(text, "(")) {
        return std::nullopt;
    }
    return *line == 0 ? Place{} : Place{text, *line};
}

}  // namespace winnow::log
