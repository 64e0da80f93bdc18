#include "log/rule_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "log/filter.hpp"
#include "log/spelling.hpp"

namespace winnow::log {
namespace {

/// Whether an id has the form of a built-in one: "common." or a vendor, then a name.
bool looks_built_in(std::string_view id) {
    const std::string_view owner = id.substr(0, id.find('.'));
    return owner == "common" || std::find(vendor_ids.begin(), vendor_ids.end(), owner) != vendor_ids.end();
}

void check_ids(const RuleFile& file, const std::vector<LayeredRule>& earlier, Scrutiny scrutiny, Mistakes& mistakes) {
    std::map<std::string_view, LayeredRule> first_use;
    for (const LayeredRule& layered : earlier) {
        if (layered.built_in || scrutiny == Scrutiny::proof) {
            first_use.emplace(layered.rule->id, layered);
        }
    }
    for (const Rule& rule : file.rules) {
        const auto [first, is_new] = first_use.emplace(rule.id, LayeredRule{&rule, &file, false});
        if (!is_new && !rule.id.empty()) {
            mistakes.add(rule.line, fmt::format("the id '{}' is repeated: it is first used at {}:{}; choose another",
                                                rule.id, first->second.file->name, first->second.rule->line));
        }
    }
}

void check_disabled(const RuleFile& file, const std::vector<LayeredRule>& earlier, Scrutiny scrutiny,
                    Mistakes& mistakes) {
    std::set<std::string_view> known;
    for (const LayeredRule& layered : earlier) {
        known.insert(layered.rule->id);
    }
    const std::vector<std::string_view> names{known.begin(), known.end()};
    for (const Mention& id : file.disabled) {
        if (!known.contains(id.text) && (scrutiny == Scrutiny::proof || looks_built_in(id.text)) &&
            !mistakes.enough()) {
            mistakes.add(id.line, unknown_name("rule id", id.text, names));
        }
    }
}

void check_check_names(const RuleFile& file, const std::vector<LayeredRule>& earlier, Mistakes& mistakes) {
    std::set<std::string_view> known;
    for (const LayeredRule& layered : earlier) {
        known.insert(layered.rule->sets_check);
    }
    for (const Rule& rule : file.rules) {
        known.insert(rule.sets_check);
    }
    known.erase("");
    const std::vector<std::string_view> names{known.begin(), known.end()};
    for (const Rule& rule : file.rules) {
        if (!rule.check.text.empty() && !known.contains(rule.check.text) && !mistakes.enough()) {
            mistakes.add(rule.check.line, unknown_name("check", rule.check.text, names));
        }
    }
}

void check_examples(const RuleFile& file, const RuleFiles& layers, Mistakes& mistakes) {
    for (const Rule& rule : file.rules) {
        for (const Mention& example : rule.examples) {
            if (!mistakes.enough() && !matches_example(rule, example.text, layers)) {
                mistakes.add(example.line, fmt::format("rule '{}' does not match its example \"{}\"{}", rule.id,
                                                       example.text.substr(0, example.text.find('\n')),
                                                       rule.text ? ": 'text' has to match the whole line" : ""));
            }
        }
    }
}

}  // namespace

bool matches_example(const Rule& rule, const std::string& example, RuleFiles layers) {
    // A copy of the rule in a last layer decides whatever the rule selects, and leaves its id there.
    Rule probe = rule;
    probe.id = "<probe>";
    probe.kind = Verdict::warning;
    probe.driver.reset();
    probe.is_source = false;
    probe.sets_check.clear();
    layers.push_back(std::make_shared<RuleFile>(RuleFile{.rules = {probe}}));

    const auto matches_for = [&](std::string_view vendor) {
        const Log log = filter(example, RuleSet{vendor, "", layers}, {.succeeded = true, .is_from_driver = true});
        const auto is_selected = [&](const Entry& entry) { return entry.rule == probe.id; };
        const auto& entries = log.entries();
        // An example of `continues` shows the lines that it joins, so none may be left over.
        return rule.continues ? !entries.empty() && is_selected(entries.back())
                              : std::any_of(entries.begin(), entries.end(), is_selected);
    };
    return rule.vendors.empty() ? matches_for("") : std::all_of(rule.vendors.begin(), rule.vendors.end(), matches_for);
}

std::shared_ptr<const RuleFile> load_rule_file(std::string_view toml, std::string name, const RuleFiles& earlier,
                                               Scrutiny scrutiny) {
    Mistakes mistakes{name};
    auto file = std::make_shared<const RuleFile>(parse_rule_file(toml, std::move(name), mistakes));
    const RuleSet before{"", "", earlier};
    const std::vector<LayeredRule> rules = before.all();
    check_ids(*file, rules, scrutiny, mistakes);
    check_disabled(*file, rules, scrutiny, mistakes);
    check_check_names(*file, rules, mistakes);
    mistakes.throw_if_any();

    if (scrutiny == Scrutiny::proof) {
        RuleFiles layers = earlier;
        layers.push_back(file);
        check_examples(*file, layers, mistakes);
        mistakes.throw_if_any();
    }
    return file;
}

}  // namespace winnow::log
