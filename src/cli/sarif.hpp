#pragma once

#include <set>
#include <span>
#include <string>

#include "cli/findings.hpp"

namespace winnow::cli {

/// Prints one SARIF 2.1.0 run with a result for each finding.
class SarifPrinter {
public:
    SarifPrinter();

    void add(const Finding& finding);
    void finish();

private:
    std::set<std::string> rule_ids_;
};

void print_sarif(std::span<const Finding> findings);

}  // namespace winnow::cli
