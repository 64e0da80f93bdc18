// `winnow rules unknown`. What it prints is a rule file, with the ranking as a comment.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/io.hpp"
#include "log/filter.hpp"
#include "log/journal.hpp"
#include "log/printable.hpp"
#include "log/rule_draft.hpp"

namespace winnow::cli {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string some_of(const std::set<std::string>& names) {
    constexpr std::size_t most = 3;
    const std::size_t shown = std::min(most, names.size());
    const std::string first =
        fmt::format("{}", fmt::join(names.begin(), std::next(names.begin(), static_cast<std::ptrdiff_t>(shown)), ", "));
    return shown == names.size() ? first : fmt::format("{} and {} more", first, names.size() - shown);
}

/// The unknown lines of many logs.
class Census {
public:
    explicit Census(log::RuleFiles layers) : layers_{std::move(layers)}, drafts_{log::RuleSet{"", "", layers_}} {}

    [[nodiscard]] std::size_t logs() const { return logs_; }

    void add(const log::JournalRecord& record) {
        ++logs_;
        // A later winnow may have written the record, and know more vendors.
        const bool is_known = record.vendor.empty() || std::ranges::count(log::vendor_ids, record.vendor) != 0;
        const std::string_view vendor = is_known ? record.vendor : "unknown";
        const log::StreamedLog log{std::string{record.log},
                                   {vendor, record.driver, layers_},
                                   {.succeeded = record.succeeded, .is_from_driver = true}};
        log.for_each_with_lines([&](const Entry& entry, std::span<const log::NumberedLine> lines) {
            if (const auto line = log::line_without_rule(entry, lines)) {
                Origins& origins = origins_[drafts_.add(*line, vendor)];
                origins.drivers.insert(fmt::format("{}{}{}", record.vendor.empty() ? "any vendor" : record.vendor,
                                                   record.driver.empty() ? "" : " ", record.driver));
                origins.programs.insert(record.source.empty()
                                            ? std::string{record.application}
                                            : fmt::format("{} ({})", record.application, record.source));
            }
        });
    }

    [[nodiscard]] std::string report() const {
        if (origins_.empty()) {
            return fmt::format("# No unknown line in {}.\n", counted(logs_, "log"));
        }
        std::string text = fmt::format("# The unknown lines in {}, most frequent first:\n", counted(logs_, "log"));
        std::size_t listed = 0;
        for (const log::RuleDrafts::Group* group : drafts_.ranked()) {
            // The drafts need the rest of what a rule file may hold.
            if (text.size() > log::max_rule_file_size / 2) {
                text += fmt::format("# ... and {} more\n", origins_.size() - listed);
                break;
            }
            const Origins& origins = origins_.at(group->number);
            text += fmt::format("# {:>6}  {}\n", group->count, comment(group->example));
            text += fmt::format("#         from {}\n",
                                comment(some_of(origins.drivers) + ", in " + some_of(origins.programs)));
            ++listed;
        }
        text += drafts_title;
        return text + drafts_.toml(log::max_rule_file_size - text.size());
    }

private:
    struct Origins {
        std::set<std::string> drivers;
        std::set<std::string> programs;
    };

    /// Short enough for a line of a rule file, whatever it holds.
    static std::string comment(std::string_view text) {
        constexpr std::size_t longest = 400;
        return log::printable(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
    }

    log::RuleFiles layers_;
    log::RuleDrafts drafts_;
    std::map<std::size_t, Origins> origins_;  ///< By the number of their group.
    std::size_t logs_ = 0;
};

}  // namespace

int list_unknown_lines(const JournalRequest& request) {
    Census census{read_layers(request.rule_files)};
    bool has_problem = false;
    for (const std::string& path : request.journals) {
        log::read_journal(
            path, [&](const log::JournalRecord& record) { census.add(record); },
            [&](const std::string& problem) {
                warn(problem);
                has_problem = true;
            });
    }
    print(census.report());
    return has_problem && census.logs() == 0 ? exit_usage : exit_fine;
}

}  // namespace winnow::cli
