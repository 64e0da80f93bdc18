#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cli/findings.hpp"
#include "cli/uri.hpp"
#include "log/rule_set.hpp"

namespace winnow::cli {

/// Prints one SARIF 2.1.0 run with a result for each finding, and all that GitHub's code scanning requires.
class SarifPrinter {
public:
    /// The reasons of `rules` describe the results' rules. They must outlive the printer.
    explicit SarifPrinter(const log::RuleSet& rules);

    /// A finding with no position is placed at the start of its source, or else at its lines in the log `log_name`.
    void add(const Finding& finding, std::string_view log_name = {});
    void finish();

private:
    std::string fingerprint_of(const Entry& entry, std::string_view uri);

    const log::RuleSet& rules_;
    Uris uris_;
    std::size_t results_ = 0;
    std::map<std::string, std::string> descriptions_;  ///< By rule id.
    std::unordered_map<std::uint64_t, std::size_t> occurrences_;
};

void print_sarif(std::span<const Finding> findings, const log::RuleSet& rules);

}  // namespace winnow::cli
