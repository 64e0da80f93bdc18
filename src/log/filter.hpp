#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <winnow/log.hpp>

#include "log/rule_set.hpp"
#include "log/sorter.hpp"
#include "log/strands.hpp"

namespace winnow::log {

inline constexpr std::size_t max_log_size = std::size_t{128} << 20U;
inline constexpr std::size_t max_log_lines = 8'000'000;  ///< Not counting empty ones.

/// Sorts a log by the rules. The build failed if and only if the result has an error. Time and memory are linear in the
/// log, and one past the limits above is an Error. Unless it is straight from a driver, its lines may have a prefix,
/// and UTF-16 is an Error.
Log filter(std::string raw, const RuleSet& rules, const SortOptions& options);

/// The entries that `filter` gives, for a caller that needs one at a time. Together they take up to 300 bytes a line,
/// so this holds only the text, and sorts it anew at each call.
class StreamedLog {
public:
    StreamedLog(std::string raw, RuleSet rules, SortOptions options);

    [[nodiscard]] const RuleSet& rules() const { return rules_; }

    /// Visits the entries in order, and returns what `has_error` would.
    bool for_each(const std::function<void(const Entry&)>& visit) const;
    /// With each come its lines that are not blank, without their prefix.
    void for_each_with_lines(const std::function<void(const Entry&, std::span<const NumberedLine>)>& visit) const;
    [[nodiscard]] bool has_error() const;

private:
    std::vector<Strand> strands_;
    RuleSet rules_;
    SortOptions options_;
};

}  // namespace winnow::log
