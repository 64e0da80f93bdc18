#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "log/prefix.hpp"

namespace winnow::log {

/// The writers after this many share the last strand.
inline constexpr std::size_t max_strands = 16'384;

/// The lines that one writer, such as a rank, gave to a saved log, as its compiler wrote them.
struct Strand {
    std::string text{};
    /// Each line's number in the whole log. Empty if the strand is the whole log.
    std::vector<std::uint32_t> numbers{};

    /// Of the strand's line `number`. 0 stays 0.
    [[nodiscard]] std::size_t number_in_log(std::size_t number) const {
        return numbers.empty() || number == 0 ? number : numbers[number - 1];
    }
};

/// Takes the prefix off the lines of a plain text, and parts them by who wrote them. There is at least one strand. If
/// there is only one, it takes no more memory than `text` did.
std::vector<Strand> split_into_strands(std::string text, const Prefix& prefix);

}  // namespace winnow::log
