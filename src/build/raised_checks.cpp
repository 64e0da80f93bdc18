#include "build/raised_checks.hpp"

#include <algorithm>
#include <set>

namespace winnow::build {

std::vector<std::string> raised_checks(const log::RuleSet& rules, const Unit& unit) {
    std::set<std::string> checks;
    for (const log::LayeredRule& layered : rules.in_force()) {
        const log::Rule& rule = *layered.rule;
        const bool raises = rule.kind == log::Verdict::error || rule.kind == log::Verdict::warning;
        const auto is_selected = [&](const Segment& segment) { return rule.selects_file(segment.file); };
        if (raises && !layered.built_in && !rule.check.text.empty() &&
            (rule.files.empty() || std::ranges::any_of(unit.segments, is_selected))) {
            checks.insert(rule.check.text);
        }
    }
    return {checks.begin(), checks.end()};
}

}  // namespace winnow::build
