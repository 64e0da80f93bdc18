#include "cli/findings.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "log/render.hpp"

namespace winnow::cli {
namespace {

/// Kind, file, line, and check or message.
using Topic = std::tuple<Kind, std::string_view, unsigned, std::string_view>;

Topic topic_of(const Entry& entry, const BuildResult& result) {
    if (entry.line == 0) {
        return {entry.kind, result.file, 0, entry.message};
    }
    return {entry.kind, entry.file, entry.line, entry.check.empty() ? entry.message : entry.check};
}

/// The findings on one topic. A line can have several, such as two unused variables, and vendors may each see only
/// some.
class SameTopic {
public:
    /// The index of the finding that `entry` repeats, or else `fresh`, which the caller then adds.
    std::size_t place(const Entry& entry, const BuildResult& result, const std::vector<Finding>& findings,
                      std::size_t fresh) {
        constexpr std::size_t most_compared = 64;
        Member* nearest = nullptr;
        const auto distance = [&](const Member& member) {
            const unsigned column = findings[member.index].entry->column;
            return std::max(column, entry.column) - std::min(column, entry.column);
        };
        for (Member& member : members_) {
            // One compiler words one finding in one way, so only another vendor's may be at another column.
            const bool may_be_same = member.last_result != &result &&
                                     (findings[member.index].result->vendor != result.vendor || distance(member) == 0);
            if (may_be_same && (nearest == nullptr || distance(member) < distance(*nearest))) {
                nearest = &member;
            }
        }
        if (nearest != nullptr) {
            nearest->last_result = &result;
            return nearest->index;
        }
        if (members_.size() < most_compared) {
            members_.push_back({fresh, &result});
        }
        return fresh;
    }

private:
    struct Member {
        std::size_t index;
        const BuildResult* last_result;
    };
    std::vector<Member> members_;
};

}  // namespace

bool Selection::takes(const Entry& entry) {
    // Two kernels can have the same remark, which then means something twice.
    return log::is_shown(entry.kind, show_) && (!log::is_shown(entry.kind, Show::warnings) ||
                                                repeats_.is_first(fmt::format("{} {} {} {}\n", log::name_of(entry.kind),
                                                                              entry.line, entry.column, entry.file) +
                                                                  entry.message));
}

std::vector<Finding> merge_findings(std::span<const BuildResult> results, Show show) {
    std::vector<Finding> findings;
    std::map<Topic, SameTopic> topics;
    for (const BuildResult& result : results) {
        Selection selection{show};
        for (const Entry& entry : result.log.entries()) {
            if (!selection.takes(entry)) {
                continue;
            }
            const std::size_t index = topics[topic_of(entry, result)].place(entry, result, findings, findings.size());
            if (index == findings.size()) {
                findings.push_back({&entry, &result});
            }
            auto& vendors = findings[index].vendors;
            if (!result.vendor.empty() && std::find(vendors.begin(), vendors.end(), result.vendor) == vendors.end()) {
                vendors.emplace_back(result.vendor);
            }
        }
    }
    return findings;
}

}  // namespace winnow::cli
