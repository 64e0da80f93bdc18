#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "log/sorter.hpp"
#include "log/strands.hpp"

namespace winnow::log {

/// Sorts each strand of a log as a log of its own, and gives the entries of all in the order of the whole.
class StrandSorter {
public:
    /// All three must outlive the sorter.
    StrandSorter(std::span<const Strand> strands, const RuleSet& rules, const SortOptions& options);

    /// The next entry, until the next call. Null if none is left.
    Entry* next();

    /// The lines of that entry that are not blank.
    std::vector<NumberedLine> lines();

private:
    /// A strand between its first entry and its last.
    struct Open {
        Sorter sorter;
        LineCursor line;
        std::vector<Entry> entries{};
        std::size_t taken = 0;
    };

    /// The first line of a strand's next entry, and the strand's index.
    using Turn = std::pair<std::size_t, std::size_t>;

    void queue(std::size_t index);

    std::span<const Strand> strands_;
    const RuleSet& rules_;
    const SortOptions& options_;
    std::vector<std::unique_ptr<Open>> open_;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
    std::optional<std::size_t> current_;  ///< The strand of the last entry.
    std::size_t unexplained_ = 0;         ///< How many strands of a failed build name no cause,
    Entry failure_;                       ///< and the error that says so.
};

}  // namespace winnow::log
