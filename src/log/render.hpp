#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <winnow/log.hpp>

#include "log/printable.hpp"
#include "log/repeats.hpp"

namespace winnow::log {

std::string_view name_of(Kind kind);

bool is_shown(Kind kind, Show show);

/// "none", "warnings", "remarks" or "all".
std::optional<Show> parse_show(std::string_view name);

/// An entry as a compiler would write it, with its excerpt and notes. It ends in a newline.
std::string render(const Entry& entry, bool colour);

/// Renders the entries of a log that `show` selects. A diagnostic that the vendor repeats is there once.
class Renderer {
public:
    Renderer(Show show, bool colour) : show_{show}, colour_{colour} {}

    /// Empty for an entry that is left out.
    std::string operator()(const Entry& entry);

private:
    Show show_;
    bool colour_;
    Repeats repeats_;
};

std::string render(std::span<const Entry> entries, Show show, bool colour);

}  // namespace winnow::log
