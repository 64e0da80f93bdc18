#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "log/line_form.hpp"
#include "log/rule_set.hpp"
#include "log/text.hpp"

namespace winnow::log {

/// The line that a rule's `text` would have to match, for an entry that nothing knows. `lines` are the entry's.
std::optional<std::string_view> line_without_rule(const Entry& entry, std::span<const NumberedLine> lines);

/// Writes rules that would hide lines which no rule knows, for a person to edit. Lines that differ only in numbers,
/// addresses and paths are a group, and share a rule.
class RuleDrafts {
public:
    /// The rules' ids are none of those in `existing`.
    explicit RuleDrafts(const RuleSet& existing);

    /// Returns the number of the line's group: 0 for the first, and so on. An empty vendor is every vendor.
    std::size_t add(std::string_view line, std::string_view vendor);

    struct Group {
        std::size_t number = 0;
        std::size_t count = 0;  ///< Of its lines.
        std::string example{};  ///< The first of them, or its start.
        std::set<std::string, std::less<>> vendors{};
        LineForm form{};
        std::vector<std::uint16_t> fits{};  ///< For each blank, a bit for each pattern that matches all of its values.
    };

    /// The most frequent first.
    [[nodiscard]] std::vector<const Group*> ranked() const;

    /// One `[[rule]]` after another in that order, as many as fit in `room` bytes. It is safe for a terminal.
    [[nodiscard]] std::string toml(std::size_t room = max_rule_file_size) const;

private:
    std::unordered_set<std::string> existing_ids_;
    std::unordered_map<std::string, Group> groups_;
};

}  // namespace winnow::log
