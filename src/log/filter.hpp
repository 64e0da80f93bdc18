#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include <winnow/log.hpp>

#include "log/rule_set.hpp"
#include "log/sorter.hpp"

namespace winnow::log {

inline constexpr std::size_t max_log_size = std::size_t{128} << 20U;
inline constexpr std::size_t max_log_lines = 8'000'000;  ///< Not counting empty ones.

/// Sorts a log by the rules. The build failed if and only if the result has an error. Time and memory are linear in the
/// log, and one past the limits above is an Error.
Log filter(std::string raw, const RuleSet& rules, const FilterOptions& options);

[[nodiscard]] bool has_error(const Log& log);

/// The entries that `filter` gives, for a caller that needs one at a time. Together they take up to 300 bytes a line,
/// so this holds only the text, and sorts it anew at each call.
class StreamedLog {
public:
    StreamedLog(std::string raw, RuleSet rules, FilterOptions options);

    /// As `plain_text` gives it.
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const RuleSet& rules() const { return rules_; }

    /// Visits the entries in order, and returns what `has_error` would.
    bool for_each(const std::function<void(const Entry&)>& visit) const;
    [[nodiscard]] bool has_error() const;

private:
    std::string text_;
    RuleSet rules_;
    FilterOptions options_;
};

}  // namespace winnow::log
