#include "log/sorter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "log/kernel_names.hpp"
#include "log/text.hpp"

namespace winnow::log {
namespace {

bool says(const Rule* rule, Verdict verdict) {
    return rule != nullptr && rule->kind == verdict;
}

Kind kind_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::error: return Kind::error;
        case Verdict::warning: return Kind::warning;
        case Verdict::unknown: return Kind::unknown;
        case Verdict::remark: return Kind::remark;
        case Verdict::noise:
        case Verdict::summary: break;
    }
    return Kind::noise;
}

/// Whether compilers give a check only when asked. Vendors' headers were not written to pass those.
bool is_optional(std::string_view check) {
    constexpr auto optional =
        std::to_array<std::string_view>({"empty-body", "lossy-conversion", "missing-prototype", "sign-compare",
                                         "sign-conversion", "unreachable-code", "unused-parameter"});
    return std::ranges::find(optional, check) != optional.end();
}

/// The error for a failure whose log has none.
Entry unexplained_failure(std::string_view text, std::string_view status) {
    constexpr std::size_t most_lines = 20;
    Entry entry;
    entry.kind = Kind::error;
    std::size_t count = 0;
    for (LineCursor at{text}; !at.at_end(); at.advance()) {
        if (!at.line().empty() && ++count <= most_lines) {
            entry.notes.emplace_back().message = at.line();
        }
    }
    if (count > most_lines) {
        entry.notes.emplace_back().message = fmt::format("({} more lines)", count - most_lines);
    }
    entry.message = fmt::format("the build failed{}{}, and its log {}", status.empty() ? "" : " with ", status,
                                count == 0 ? "is empty" : "names no error:");
    return entry;
}

}  // namespace

/// What is known of an entry beyond the entry itself.
struct Sorter::Finding {
    Original original{};
    const Rule* built_in = nullptr;  ///< The last built-in rule with a kind that selects it,
    const Rule* deployed = nullptr;  ///< and the last other one.
    bool is_users = false;           ///< It is known to be about the author's text,
    bool foreign = false;            ///< or about text that the author cannot change.
};

Sorter::Passes::Passes(const RuleSet& set) {
    std::vector<LayeredRule> rules = set.in_force();
    std::reverse(rules.begin(), rules.end());
    for (const LayeredRule& layered : rules) {
        const Rule* rule = layered.rule;
        if (rule->is_source) {
            source_names.push_back(rule);
        }
        if (!rule->sets_check.empty()) {
            checks.push_back(rule);
        }
        if (rule->continues) {
            joins.push_back(rule);
        }
        if (rule->kind) {
            (layered.built_in ? built_in_kinds : deployed_kinds).push_back(rule);
        }
    }
}

Sorter::Sorter(std::string_view text, const RuleSet& rules, const SortOptions& options)
    : text_{text}, parser_{text}, passes_{rules}, options_{options} {
    if (options.source != nullptr) {
        locator_.emplace(*options.source, passes_.source_names);
    }
}

bool Sorter::read(std::vector<Entry>& entries) {
    if (parser_.at_end()) {
        const bool is_explained = so_far_.has_cause || summary_is_the_error_.has_value();
        if (std::exchange(is_done_, true) || !failed(so_far_) || is_explained) {
            return false;
        }
        entries.push_back(unexplained_failure(text_, options_.status));
        return true;
    }
    KernelNames names{entries};
    do {
        Entry& entry = entries.emplace_back();
        const Finding finding = examine(parser_, entry);
        names.note_last();
        if (says(decide(entry, finding, so_far_), Verdict::summary) && summary_is_the_error()) {
            entry.kind = Kind::error;
        }
    } while (!parser_.at_end() && names.wants_more());
    names.finish();
    return true;
}

/// Parses the next entry, locates it, gives it its check, its facts and the lines that belong to it, and finds the
/// rules that have a say in its kind.
Sorter::Finding Sorter::examine(Parser& parser, Entry& entry) {
    const std::string_view first_line = parser.next_line().line();
    Finding finding{parser.read(entry)};
    const Owner owner = locator_ ? locator_->locate(entry) : Owner::user;
    finding.is_users = locator_ && owner == Owner::user;
    if (const Rule* rule = first_match(passes_.checks, entry, finding)) {
        entry.check = rule->sets_check;
        entry.rule = rule->id;
        rule->capture(entry, finding.original.text);
    }
    finding.foreign = owner == Owner::winnow || (owner == Owner::vendor && is_optional(entry.check));
    const std::size_t end_of_body = entry.last_line;
    if (const Rule* rule = first_match(passes_.joins, entry, finding)) {
        rule->capture(entry, finding.original.text);
        while (join_next(*rule, parser, entry)) {
        }
    }
    finding.built_in = first_match(passes_.built_in_kinds, entry, finding);
    finding.deployed = first_match(passes_.deployed_kinds, entry, finding);
    // A summary is one line, and is mostly hidden. What is indented under it may be the cause.
    if (says(finding.built_in, Verdict::summary) && finding.original.text.data() == first_line.data() &&
        entry.last_line == end_of_body) {
        parser.unread_body(entry);
    }
    for (const Rule* rule : {finding.built_in, finding.deployed}) {
        if (rule != nullptr) {
            rule->capture(entry, finding.original.text);
        }
    }
    return finding;
}

/// Folds the next line into `entry`, if `rule` continues with it. A diagnostic is never folded away.
bool Sorter::join_next(const Rule& rule, Parser& parser, Entry& entry) {
    const LineCursor at = parser.next_line();
    if (at.at_end() || at.number() != entry.last_line + 1 || entry.notes.size() >= max_notes ||
        !rule.continues->matches(at.line())) {
        return false;
    }
    Parser ahead = parser;
    Entry next;
    const Finding finding{ahead.read(next)};
    if (next.first_line != next.last_line || next.kind == Kind::error || next.kind == Kind::warning) {
        return false;
    }
    if (const Rule* known = first_match(passes_.built_in_kinds, next, finding);
        known != &rule && says(known, Verdict::error)) {
        return false;
    }
    rule.continues->capture(at.line(), entry.facts);
    entry.notes.emplace_back().message = trim_left(at.line());
    entry.last_line = next.last_line;
    parser = ahead;
    return true;
}

const Rule* Sorter::first_match(const RuleList& rules, const Entry& entry, const Finding& finding) {
    // The files that built-in rules name are the vendors', whatever the author calls theirs.
    const bool skips_files = finding.is_users && &rules == &passes_.built_in_kinds;
    const Place& place = finding.original.place;
    for (const Rule* rule : rules) {
        if (rule->selects(entry, finding.original.text) && (!skips_files || rule->files.empty()) &&
            (rule->with_code.empty() ||
             coded_places().contains({place.line, place.column, place.file, rule->with_code}))) {
            return rule;
        }
    }
    return nullptr;
}

/// Where the codes that `with_code` asks for are, in the whole log.
const Sorter::CodedPlaces& Sorter::coded_places() {
    if (coded_places_) {
        return *coded_places_;
    }
    std::set<std::string_view> wanted;
    for (const RuleList* list : {&passes_.built_in_kinds, &passes_.deployed_kinds}) {
        for (const Rule* rule : *list) {
            if (!rule->with_code.empty() && contains(text_, rule->with_code)) {
                wanted.insert(rule->with_code);
            }
        }
    }
    CodedPlaces& places = coded_places_.emplace();
    for (Parser parser{text_}; !wanted.empty() && !parser.at_end();) {
        Entry entry;
        const Place place = parser.read(entry).place;
        if (const auto code = wanted.find(entry.code); code != wanted.end() && place.line != 0) {
            places.emplace(place.line, place.column, place.file, *code);
        }
    }
    return places;
}

/// Gives an entry its kind, and returns the rule that decided it: the last one that selects it, among those that may.
const Rule* Sorter::decide(Entry& entry, const Finding& finding, Evidence& evidence) const {
    const bool is_compiler_error = entry.kind == Kind::error || says(finding.built_in, Verdict::error);
    const bool is_cause = is_compiler_error && options_.succeeded != true;
    const auto may_decide = [&](const Rule* rule) {
        return is_cause ? says(rule, Verdict::error) || says(rule, Verdict::summary)
                        : rule != nullptr && !finding.foreign;
    };
    const Rule* rule = nullptr;
    if (may_decide(finding.deployed) || may_decide(finding.built_in)) {
        rule = may_decide(finding.deployed) ? finding.deployed : finding.built_in;
        entry.kind = kind_of(*rule->kind);
        entry.rule = rule->id;
    } else if (finding.foreign && !is_cause) {
        entry.kind = Kind::noise;
    }
    evidence.has_failure |= is_compiler_error || says(finding.built_in, Verdict::summary);
    evidence.has_cause |= is_cause && entry.kind == Kind::error;

    // The status decides success, never the text: only a deployment can fail a build that compiled.
    if (entry.kind == Kind::error && !is_cause && (rule == nullptr || rule != finding.deployed)) {
        entry.kind = Kind::warning;
    }
    if (entry.kind == Kind::warning && options_.warnings_as_errors) {
        entry.kind = Kind::error;
    }
    return rule;
}

/// Whether the build failed, and no entry before or after the summary says why.
bool Sorter::summary_is_the_error() {
    if (!summary_is_the_error_) {
        Evidence evidence = so_far_;
        for (Parser ahead = parser_; options_.succeeded != true && !evidence.has_cause && !ahead.at_end();) {
            Entry entry;
            const Finding finding = examine(ahead, entry);
            decide(entry, finding, evidence);
        }
        summary_is_the_error_ = failed(evidence) && !evidence.has_cause;
    }
    return *summary_is_the_error_;
}

bool Sorter::failed(const Evidence& evidence) const {
    return options_.succeeded ? !*options_.succeeded : evidence.has_failure;
}

}  // namespace winnow::log
