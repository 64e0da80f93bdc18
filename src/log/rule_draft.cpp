#include "log/rule_draft.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "log/heading.hpp"
#include "log/printable.hpp"

namespace winnow::log {
namespace {

/// A line of a rule file may hold this many dots.
constexpr std::size_t longest_example = 500;

/// What a rule may have in place of a value, the narrowest first. The last matches any.
const std::vector<Pattern>& blank_patterns() {
    static const auto& patterns = *[] {
        auto* const all = new std::vector<Pattern>;
        for (const char* expression : {"", " ", R"(\s*)", R"(\d+)", R"(-?\d[\d.,]*)", "0x[0-9a-fA-F]+", "[0-9a-fA-F]+",
                                       "[-+.,0-9a-fA-FxX]+", R"(\S*[./\\]\S*)", R"(\S+)", R"([^'"]+)", ".*"}) {
            all->emplace_back(expression, Pattern::Fit::whole);
        }
        return all;
    }();
    return patterns;
}

void narrow(std::uint16_t& fits, std::string_view value) {
    const std::vector<Pattern>& patterns = blank_patterns();
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        if (const auto bit = static_cast<std::uint16_t>(1U << i); (fits & bit) != 0 && !patterns[i].matches(value)) {
            fits ^= bit;
        }
    }
}

std::string quoted(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter{toml::value{text},
                                toml::format_flags::allow_literal_strings | toml::format_flags::allow_unicode_strings};
    return out.str();
}

/// RE2::QuoteMeta would escape every space and colon, which nobody wants to edit.
std::string pattern_for(const RuleDrafts::Group& group) {
    std::string pattern;
    auto fits = group.fits.begin();
    for (const char c : group.form.text) {
        if (c == LineForm::blank) {
            pattern += blank_patterns()[static_cast<std::size_t>(std::countr_zero(*fits++))].expression();
        } else {
            pattern.append(contains(R"(\.+*?()|[]{}^$)", {&c, 1}) ? 1 : 0, '\\') += c;
        }
    }
    // RE2 reads the `\xE9` of a byte that is not printable as that byte.
    return printable(group.form.is_whole ? pattern : pattern + ".*");
}

/// "site.licensed-to-example" for "Licensed to Example Lab".
std::string id_for(std::string_view line) {
    constexpr int most_words = 3;
    std::string id = "site";
    int words = 0;
    bool in_word = false;
    for (const char c : line.substr(0, 40)) {
        if (is_letter(c) && !in_word) {
            if (words == most_words) {
                break;
            }
            id += words++ == 0 ? '.' : '-';
        }
        in_word = is_letter(c);
        id.append(in_word ? 1 : 0, to_lower(c));
    }
    return words == 0 ? id + ".line" : id;
}

std::string rule_for(const RuleDrafts::Group& group, const std::string& id) {
    std::string toml = fmt::format("\n[[rule]]\nid = \"{}\"\n", id);
    if (!group.vendors.contains("")) {
        const std::string names = fmt::format("\"{}\"", fmt::join(group.vendors, "\", \""));
        toml += fmt::format("vendor = {}\n", group.vendors.size() == 1 ? names : '[' + names + ']');
    }
    toml += fmt::format("text = {}\nkind = \"noise\"\nreason = \"\"\n", quoted(pattern_for(group)));
    // TOML cannot hold bytes that are not UTF-8.
    if (group.form.is_whole && group.example.size() < longest_example && printable(group.example) == group.example) {
        toml += fmt::format("examples = [{}]\n", quoted(group.example));
    }
    return toml;
}

}  // namespace

std::optional<std::string_view> line_without_rule(const Entry& entry, std::span<const NumberedLine> lines) {
    if (entry.kind != Kind::unknown || !entry.rule.empty() || lines.empty()) {
        return std::nullopt;
    }
    // A note that follows no diagnostic is unknown, and may have an include stack.
    const auto own = std::ranges::find_if(lines, [](const NumberedLine& line) { return !read_include(line.text); });
    return own == lines.end() ? lines.front().text : own->text;
}

RuleDrafts::RuleDrafts(const RuleSet& existing) {
    for (const LayeredRule& layered : existing.all()) {
        existing_ids_.insert(layered.rule->id);
    }
}

std::size_t RuleDrafts::add(std::string_view line, std::string_view vendor) {
    LineForm form = form_of(line);
    // With no word of its own, a pattern would hide lines of every kind.
    if (std::ranges::none_of(form.text, is_letter)) {
        form = {std::string{line.substr(0, longest_example / 2)}, {}, line.size() <= longest_example / 2};
    }
    const auto [found, is_new] = groups_.try_emplace(form.text + (form.is_whole ? '$' : '*'));
    Group& group = found->second;
    if (is_new) {
        group.number = groups_.size() - 1;
        group.example = line.substr(0, longest_example);
        group.form = {form.text, {}, form.is_whole};
        group.fits.assign(form.values.size(), static_cast<std::uint16_t>((1U << blank_patterns().size()) - 1));
    }
    ++group.count;
    group.vendors.emplace(vendor);
    for (std::size_t i = 0; i < form.values.size(); ++i) {
        narrow(group.fits[i], form.values[i]);
    }
    return group.number;
}

std::vector<const RuleDrafts::Group*> RuleDrafts::ranked() const {
    std::vector<const Group*> groups;
    groups.reserve(groups_.size());
    for (const auto& [key, group] : groups_) {
        groups.push_back(&group);
    }
    std::ranges::sort(groups, [](const Group* a, const Group* b) {
        return a->count != b->count ? a->count > b->count : a->number < b->number;
    });
    return groups;
}

std::string RuleDrafts::toml(std::size_t room) const {
    constexpr std::string_view no_room = "\n# A rule file has no room for the others.\n";
    std::unordered_set<std::string> ids = existing_ids_;
    std::string toml;
    std::size_t count = 0;
    for (const Group* group : ranked()) {
        const std::string stem = id_for(group->form.text);
        std::string id = stem;
        for (std::size_t number = ++count + 1; !ids.insert(id).second; ++number) {
            id = fmt::format("{}-{}", stem, number);
        }
        const std::string rule = rule_for(*group, id);
        if (toml.size() + rule.size() + no_room.size() > room) {
            return toml.append(no_room);
        }
        toml += rule;
    }
    return toml;
}

}  // namespace winnow::log
