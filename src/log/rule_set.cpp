#include "log/rule_set.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <span>
#include <unordered_set>
#include <utility>

#include "log/packed_rules.hpp"

namespace winnow::log {

/// The stem and the packed form of each file in rules/. The build generates it.
std::span<const std::pair<std::string_view, std::string_view>> packed_rule_files();

namespace {

struct BuiltInFile {
    std::once_flag once;
    RuleFile file;
};

/// A file that is not named after a vendor concerns them all.
bool concerns(std::string_view file, std::string_view vendor) {
    return vendor.empty() || file == vendor ||
           std::find(vendor_ids.begin(), vendor_ids.end(), file) == vendor_ids.end();
}

void add_layer(const RuleFile& file, bool built_in, std::vector<LayeredRule>& rules) {
    if (!file.disabled.empty()) {
        std::unordered_set<std::string_view> ids;
        for (const Mention& id : file.disabled) {
            ids.insert(id.text);
        }
        for (LayeredRule& earlier : rules) {
            if (ids.contains(earlier.rule->id)) {
                earlier.disabled_by = &file;
            }
        }
    }
    for (const Rule& rule : file.rules) {
        rules.push_back({&rule, &file, built_in});
    }
}

}  // namespace

std::vector<const RuleFile*> built_in_rules(std::string_view vendor) {
    const auto packed = packed_rule_files();
    // Never destroyed, so that a build can run while the process exits.
    static auto* const slots = new std::vector<BuiltInFile>(packed.size());
    std::vector<const RuleFile*> files;
    for (std::size_t i = 0; i < packed.size(); ++i) {
        if (concerns(packed[i].first, vendor)) {
            BuiltInFile& slot = (*slots)[i];
            std::call_once(slot.once, [&] { slot.file = unpack(packed[i].second); });
            files.push_back(&slot.file);
        }
    }
    return files;
}

std::vector<LayeredRule> RuleSet::all() const {
    std::vector<LayeredRule> rules;
    for (const RuleFile* file : built_in_rules(vendor_)) {
        add_layer(*file, true, rules);
    }
    for (const auto& file : layers_) {
        add_layer(*file, false, rules);
    }
    return rules;
}

std::vector<LayeredRule> RuleSet::in_force() const {
    std::vector<LayeredRule> rules = all();
    std::erase_if(rules, [this](const LayeredRule& layered) {
        return layered.disabled_by != nullptr || !layered.rule->is_for(vendor_) ||
               !layered.rule->is_for_driver(driver_version_);
    });
    return rules;
}

std::vector<std::string> RuleSet::raised_checks(std::span<const std::string> files) const {
    std::set<std::string> checks;
    for (const LayeredRule& layered : in_force()) {
        const Rule& rule = *layered.rule;
        const bool raises = rule.kind == Verdict::error || rule.kind == Verdict::warning;
        const auto is_selected = [&](const std::string& file) { return rule.selects_file(file); };
        if (raises && !layered.built_in && !rule.check.text.empty() &&
            (rule.files.empty() || std::ranges::any_of(files, is_selected))) {
            checks.insert(rule.check.text);
        }
    }
    return {checks.begin(), checks.end()};
}

}  // namespace winnow::log
