#pragma once

#include <string>
#include <vector>

#include "build/unit.hpp"
#include "log/rule_set.hpp"

namespace winnow::build {

/// The checks that a rule of the deployment's or the application's makes a warning or an error, sorted. A rule for
/// some files counts if one of them is in `unit`.
std::vector<std::string> raised_checks(const log::RuleSet& rules, const Unit& unit);

}  // namespace winnow::build
