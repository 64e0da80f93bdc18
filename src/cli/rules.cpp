#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>
#include <winnow/error.hpp>

#include "cli/commands.hpp"
#include "cli/io.hpp"
#include "log/deployment.hpp"
#include "log/filter.hpp"
#include "log/render.hpp"
#include "log/rule_draft.hpp"
#include "log/text.hpp"
#include "os/files.hpp"

namespace winnow::cli {
namespace {

void print_line(std::string_view text) {
    print(log::printable(log::trim_right(text)) + '\n');
}

std::string origin_of(const log::LayeredRule& layered) {
    return fmt::format("{}:{}", layered.file->name, layered.rule->line);
}

std::string effects_of(const log::Rule& rule) {
    std::vector<std::string> effects;
    if (rule.kind) {
        effects.emplace_back(log::name_of(*rule.kind));
    }
    if (!rule.sets_check.empty()) {
        effects.push_back("sets check " + rule.sets_check);
    }
    if (rule.continues) {
        effects.emplace_back("joins lines");
    }
    if (rule.is_source) {
        effects.emplace_back("names the source");
    }
    return fmt::format("{}", fmt::join(effects, ", "));
}

/// Checks rule files, each in the place that it has among the deployed ones or is to take there.
class Checker {
public:
    /// Throws an Error with the file's mistakes, or else says what it holds.
    std::string check(const std::filesystem::path& file) {
        const std::string toml = os::read_file(file, log::max_rule_file_size);
        const auto is_same = [&](const auto& layer) {
            std::error_code ignored;
            return std::filesystem::equivalent(layer->name, file, ignored);
        };
        const log::RuleFiles older = std::ranges::any_of(deployed_, is_same) ? log::RuleFiles{} : older_versions(toml);
        const auto is_older = [&](const auto& layer) { return std::ranges::count(older, layer) != 0; };

        log::RuleFiles earlier{deployed_.begin(),
                               older.empty() ? deployed_.end() : std::ranges::find(deployed_, older.back())};
        std::erase_if(earlier, is_older);
        earlier.insert(earlier.end(), checked_.begin(), checked_.end());
        earlier.erase(std::ranges::find_if(earlier, is_same), earlier.end());
        const auto checked = log::load_rule_file(toml, file, earlier, log::Scrutiny::proof);
        checked_.push_back(checked);
        std::erase_if(deployed_, is_older);

        const std::size_t count = checked->rules.size();
        std::string verdict = fmt::format("{}: ok, {} rule{}", checked->name, count, count == 1 ? "" : "s");
        for (const auto& layer : older) {
            verdict += fmt::format(", in place of {}", layer->name);
        }
        return verdict;
    }

private:
    /// A new version may have any name, so it is the ids of its rules that tell which files it replaces.
    [[nodiscard]] log::RuleFiles older_versions(std::string_view toml) const {
        log::Mistakes found_later{""};
        std::set<std::string> ids;
        for (log::Rule& rule : log::parse_rule_file(toml, "", found_later).rules) {
            ids.insert(std::move(rule.id));
        }
        log::RuleFiles older;
        std::ranges::copy_if(deployed_, std::back_inserter(older), [&](const auto& layer) {
            return std::ranges::any_of(layer->rules, [&](const log::Rule& rule) { return ids.contains(rule.id); });
        });
        return older;
    }

    // A broken layer is no obstacle here: it may well be the file to check.
    log::RuleFiles deployed_ = log::deployment_rules([](const std::string&) {});
    log::RuleFiles checked_;
};

/// Says what decided an entry's kind.
class Explainer {
public:
    explicit Explainer(const log::RuleSet& rules) {
        for (const log::LayeredRule& layered : rules.in_force()) {
            rules_.insert_or_assign(layered.rule->id, layered);
        }
    }

    [[nodiscard]] std::string decider(const Entry& entry) const {
        const std::string_view grammar = entry.kind == Kind::unknown ? "no rule" : "the compiler's severity";
        const auto found = rules_.find(entry.rule);
        if (found == rules_.end()) {
            return std::string{grammar};
        }
        const std::string rule = fmt::format("{} ({})", entry.rule, origin_of(found->second));
        return found->second.rule->kind ? rule : fmt::format("{}; check by {}", grammar, rule);
    }

private:
    std::map<std::string_view, log::LayeredRule> rules_;
};

}  // namespace

int list_rules(const RuleChoice& choice) {
    const log::RuleSet rules = read_rules(choice);
    for (const log::LayeredRule& layered : rules.all()) {
        const log::Rule& rule = *layered.rule;
        if (!rule.is_for(choice.vendor)) {
            continue;
        }
        const std::string effects =
            layered.disabled_by == nullptr ? effects_of(rule) : "disabled by " + layered.disabled_by->name;
        print_line(fmt::format("{:<36} {:<34} {}", rule.id, effects, origin_of(layered)));
        if (!rule.reason.empty()) {
            print_line("    " + rule.reason);
        }
    }
    return exit_fine;
}

int check_rules(const std::vector<std::string>& files) {
    Checker checker;
    int status = exit_fine;
    for (const std::string& path : files) {
        for (const auto& file : log::rule_files_at(path)) {
            try {
                print_line(checker.check(file));
            } catch (const Error& error) {
                flush();
                complain(error.what());
                status = exit_usage;
            }
        }
    }
    return status;
}

int explain_rules(const std::string& file, const LogChoice& choice) {
    const log::StreamedLog log = read_log(file, read_rules(choice.rules), {.succeeded = choice.succeeded});
    const Explainer explainer{log.rules()};
    log::RuleDrafts drafts{log.rules()};

    log.for_each_with_lines([&](const Entry& entry, std::span<const log::NumberedLine> lines) {
        const std::string_view kind = log::name_of(entry.kind);
        if (lines.empty()) {
            print_line(fmt::format("{:>4}  {:<7}  {}  <- added by winnow", "", kind, entry.message));
        }
        for (const auto& [number, text] : lines) {
            print_line(number == entry.first_line
                           ? fmt::format("{:>4}  {:<7}  {}  <- {}", number, kind, text, explainer.decider(entry))
                           : fmt::format("{:>4}  {:<7}  {}", number, "\"", text));
        }
        if (const auto line = log::line_without_rule(entry, lines)) {
            drafts.add(*line, choice.rules.vendor);
        }
    });
    if (const std::string toml = drafts.toml(); !toml.empty()) {
        print(drafts_title);
        print(toml);
    }
    return exit_fine;
}

}  // namespace winnow::cli
