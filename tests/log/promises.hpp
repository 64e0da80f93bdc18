#pragma once

#include <string>

#include "log/filter.hpp"

namespace winnow::test {

/// Filters `raw`, and names the first promise that the result breaks, whatever the log and the rules. Empty if none.
std::string broken_promise(const std::string& raw, const log::RuleFiles& layers, const log::SortOptions& options);

}  // namespace winnow::test
