#include "log/locator.hpp"

#include <algorithm>

namespace winnow::log {
namespace {

/// A generated source can be one huge line, which every diagnostic would copy.
constexpr std::size_t longest_excerpt = 4096;

}  // namespace

bool Locator::is_unnamed(const std::string& file) const {
    return file.empty() || file == "<source>" ||
           std::any_of(source_names_.begin(), source_names_.end(),
                       [&](const Rule* rule) { return rule->selects_file(file); });
}

Owner Locator::locate(Position& position, std::string& excerpt) const {
    if (position.line == 0) {
        return Owner::user;
    }
    const auto [owner, line] = source_.locate(position, is_unnamed(position.file), excerpt);
    if (owner == Owner::winnow) {
        position = {};
        excerpt.clear();
    } else if (line && line->size() <= longest_excerpt) {
        excerpt = *line;
    } else if (owner == Owner::user) {
        excerpt.clear();  // The compiler may have quoted a translation.
    }
    return owner;
}

Owner Locator::locate(Entry& entry) const {
    const Owner owner = locate(entry, entry.excerpt);
    std::vector<Note> kept;
    for (Note& note : entry.notes) {
        const Owner note_owner = locate(note, note.excerpt);
        // An error in winnow's text is best placed where the user's text led to it: a call, or a macro.
        if (owner == Owner::winnow && entry.kind == Kind::error && entry.line == 0 && note_owner == Owner::user) {
            static_cast<Position&>(entry) = static_cast<const Position&>(note);
            entry.excerpt = note.excerpt;
        }
        if (note_owner != Owner::winnow) {
            kept.push_back(std::move(note));
        }
    }
    entry.notes = std::move(kept);
    return owner;
}

}  // namespace winnow::log
