#include "log/strand_sorter.hpp"

namespace winnow::log {

StrandSorter::StrandSorter(std::span<const Strand> strands, const RuleSet& rules, const SortOptions& options)
    : strands_{strands}, rules_{rules}, options_{options}, open_(strands.size()) {
    for (std::size_t index = 0; index < strands.size(); ++index) {
        turns_.emplace(strands[index].number_in_log(1), index);
    }
}

Entry* StrandSorter::next() {
    if (current_) {
        ++open_[*current_]->taken;
        queue(*std::exchange(current_, std::nullopt));
    }
    while (!turns_.empty()) {
        const std::size_t index = turns_.top().second;
        turns_.pop();
        const Strand& strand = strands_[index];
        if (!open_[index]) {
            open_[index] = std::make_unique<Open>(Open{{strand.text, rules_, options_}, LineCursor{strand.text}});
            queue(index);
            continue;
        }
        current_ = index;
        Entry& entry = open_[index]->entries[open_[index]->taken];
        entry.first_line = strand.number_in_log(entry.first_line);
        entry.last_line = strand.number_in_log(entry.last_line);
        return &entry;
    }
    // One rank's error explains the failure of a job.
    return std::exchange(unexplained_, 0) == strands_.size() ? &failure_ : nullptr;
}

/// Gives a strand its next turn, or closes it.
void StrandSorter::queue(std::size_t index) {
    Open& open = *open_[index];
    if (open.taken == open.entries.size()) {
        open.entries.clear();
        open.taken = 0;
        open.sorter.read(open.entries);
    }
    if (!open.entries.empty() && open.entries[open.taken].first_line != 0) {
        turns_.emplace(strands_[index].number_in_log(open.entries[open.taken].first_line), index);
        return;
    }
    if (!open.entries.empty() && ++unexplained_ == 1) {
        failure_ = std::move(open.entries[open.taken]);
    }
    open_[index].reset();
}

std::vector<NumberedLine> StrandSorter::lines() {
    std::vector<NumberedLine> lines;
    if (!current_) {
        return lines;
    }
    Open& open = *open_[*current_];
    const Entry& entry = open.entries[open.taken];
    for (; !open.line.at_end(); open.line.advance()) {
        const std::size_t number = strands_[*current_].number_in_log(open.line.number());
        if (number > entry.last_line) {
            break;
        }
        if (number >= entry.first_line && !open.line.line().empty()) {
            lines.push_back({number, open.line.line()});
        }
    }
    return lines;
}

}  // namespace winnow::log
