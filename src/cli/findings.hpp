#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <winnow/log.hpp>

#include "log/repeats.hpp"

namespace winnow::cli {

/// One file, built for one device or target.
struct BuildResult {
    std::string file{};
    std::string device{};
    std::string vendor{};
    bool from_cache = false;
    Log log{};
};

/// Something that one or more compilers said. It points into the results that it came from.
struct Finding {
    const Entry* entry;  ///< As the first of them put it.
    const BuildResult* result;
    std::vector<std::string_view> vendors{};
};

/// Picks the entries of one log that `show` selects, each once.
class Selection {
public:
    explicit Selection(Show show) : show_{show} {}

    bool takes(const Entry& entry);

private:
    Show show_;
    log::Repeats repeats_;
};

/// The entries that `show` selects, each once. Two vendors give the same finding if it has the same kind, file and
/// line, and the same check or else the same message: their columns and their wording differ.
std::vector<Finding> merge_findings(std::span<const BuildResult> results, Show show);

}  // namespace winnow::cli
