#include "log/kernel_names.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace winnow::log {
namespace {

/// A group is held in memory until it ends.
constexpr std::size_t most_lines = 100'000;

/// Empty if the entry has no such fact.
std::string_view fact(const Entry& entry, std::string_view name) {
    const auto found = std::ranges::find_if(entry.facts, [&](const auto& fact) { return fact.first == name; });
    return found == entry.facts.end() ? std::string_view{} : found->second;
}

void take_name(Entry& entry, const Entry& from) {
    entry.facts.emplace_back("kernel", std::string{fact(from, "kernel")});
}

}  // namespace

void KernelNames::note_last() {
    const std::size_t index = entries_.size() - 1;
    Entry& entry = entries_[index];
    const bool has_name = !fact(entry, "kernel").empty();
    if (!fact(entry, "vector_width").empty() && (!has_name || !unnamed_.empty())) {
        (has_name ? listed_ : unnamed_).push_back(index);
    }
    if (!unnamed_.empty()) {
        is_open_ = has_name || entry.kind != Kind::unknown;
        return;
    }
    if (entry.code == "-Rpass-analysis=kernel-resource-usage") {  // AMD's figures, of which there are many.
        if (!has_name && index != first_) {
            take_name(entry, entries_[index - 1]);
        }
        is_open_ = has_name || index != first_;
        return;
    }
    // ptxas gives the stack, and then the registers if the function is a kernel.
    const bool has_stack = !fact(entry, "stack_bytes").empty();
    if (!has_name && index != first_ && (has_stack || !fact(entry, "registers").empty())) {
        take_name(entry, entries_[index - 1]);
    }
    is_open_ = has_name || (has_stack && index != first_);
}

bool KernelNames::wants_more() const {
    return is_open_ && entries_.back().last_line - entries_[first_].first_line < most_lines;
}

void KernelNames::finish() {
    // Intel 2025.1 repeats the remark of a kernel that uses sub-groups, so a run of equal ones is about one or more.
    std::vector<std::size_t> run_starts;
    for (std::size_t i = 0; i < unnamed_.size(); ++i) {
        const Entry& remark = entries_[unnamed_[i]];
        const Entry* before = i == 0 ? nullptr : &entries_[unnamed_[i - 1]];
        if (before == nullptr || before->message != remark.message || static_cast<const Position&>(*before) != remark) {
            run_starts.push_back(i);
        }
    }
    const std::size_t runs = run_starts.size();
    if (runs == 0 || listed_.size() < runs || listed_.size() > unnamed_.size()) {
        return;
    }
    run_starts.push_back(unnamed_.size());

    // Each kernel has a remark and each run has a kernel, which bounds the first kernel of a run from both sides.
    const std::size_t repeats = unnamed_.size() - listed_.size();
    const auto first_kernel = [&](std::size_t run) {
        const std::size_t earliest = std::max(run + repeats, run_starts[run]) - repeats;
        const std::size_t latest = std::min(run_starts[run], listed_.size() - (runs - run));
        return earliest == latest ? std::optional{earliest} : std::nullopt;
    };
    for (std::size_t run = 0; run < runs; ++run) {
        const auto first = first_kernel(run);
        const auto end = first_kernel(run + 1);
        for (std::size_t i = run_starts[run]; first && end && i < run_starts[run + 1]; ++i) {
            Entry& remark = entries_[unnamed_[i]];
            const Entry& kernel = entries_[listed_[std::min(*first + (i - run_starts[run]), *end - 1)]];
            if (fact(remark, "vector_width") == fact(kernel, "vector_width")) {
                take_name(remark, kernel);
            }
        }
    }
}

std::string_view borrowed_kernel(const Entry& entry) {
    // A line that names its kernel does so before its figures.
    const bool follows_figures = entry.facts.size() > 1 && entry.facts.back().first == "kernel";
    return follows_figures ? entry.facts.back().second : std::string_view{};
}

}  // namespace winnow::log
