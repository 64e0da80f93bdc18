#pragma once

// The filter alone, for a log that other code got from a compiler. It needs no driver.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <winnow/error.hpp>
#include <winnow/export.hpp>
#include <winnow/log.hpp>
#include <winnow/rules.hpp>

namespace winnow {

/// What is known of the build behind a log, and how to judge it.
struct FilterOptions {
    std::string vendor{};             ///< Whose rules apply, such as "intel-cpu". Empty for every vendor's.
    std::optional<bool> succeeded{};  ///< What the compiler returned. If that is not known, an error means failure.
    std::string source{};             ///< The text that was compiled, for entries to quote.
    std::string source_name{};        ///< What entries call that text, in place of the vendor's name for it.
    std::vector<Rules> rules{};       ///< The last layers of rules, after the deployment's.
    bool warnings_as_errors = false;  ///< Applied after the rules, so noise never becomes an error.
    std::string driver_version{};     ///< For rules that select one.
};

/// Sorts `text` by the rules, and prints none of it. Throws an Error for an unknown vendor, and for a text that is in
/// UTF-16 or too long.
[[nodiscard]] WINNOW_API Log filter_log(std::string_view text, const FilterOptions& options = {});

}  // namespace winnow
