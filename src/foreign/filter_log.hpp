#pragma once

#include <string>

#include <winnow/filter.hpp>

#include "log/rule_set.hpp"
#include "log/sorter.hpp"

namespace winnow::foreign {

/// What entries call a source that has no name.
inline constexpr const char* unnamed_source = "<source>";

/// The built-in rules, the deployment's and those of `options`. An unknown vendor is an Error.
log::RuleSet rules_for(const FilterOptions& options);

/// Sorts a log and keeps it in the journal. `more` has the source, and what `options` cannot say.
Log sort_and_keep(std::string text, const log::RuleSet& rules, const FilterOptions& options, log::SortOptions more);

}  // namespace winnow::foreign
