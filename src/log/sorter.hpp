#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <winnow/log.hpp>

#include "log/locator.hpp"
#include "log/parser.hpp"
#include "log/rule_set.hpp"
#include "log/source_view.hpp"

namespace winnow::log {

struct SortOptions {
    /// What the compiler said. If that is not known, a log with an error counts as failed.
    std::optional<bool> succeeded{};
    /// For a failure whose log names no cause, such as "CL_BUILD_PROGRAM_FAILURE (-11)".
    std::string status{};
    bool warnings_as_errors = false;
    const SourceView* source = nullptr;
    /// The log is as a compiler wrote it. Any other may have a prefix on its lines, or be in the wrong encoding.
    bool is_from_driver = false;
};

/// One run of the rules over one log. It keeps no entries: where a decision needs the rest of the log, it reads ahead,
/// once at most for each kind of question.
class Sorter {
public:
    /// `text` is plain. All three must outlive the sorter.
    Sorter(std::string_view text, const RuleSet& rules, const SortOptions& options);

    /// Appends the next entry, or the next few if they explain each other. False if none is left.
    bool read(std::vector<Entry>& entries);

private:
    using RuleList = std::vector<const Rule*>;

    /// The rules in force by what they do. Each list has the latest rule first, so its first match wins.
    struct Passes {
        RuleList source_names;
        RuleList checks;
        RuleList joins;
        RuleList built_in_kinds;
        RuleList deployed_kinds;

        explicit Passes(const RuleSet& set);
    };

    struct Finding;

    /// What some entries say of the build.
    struct Evidence {
        bool has_failure = false;  ///< An error or a summary of the compiler's.
        bool has_cause = false;    ///< An error of the compiler's that is shown.
    };

    /// Line, column, file and code. These are the compiler's own places, which are exact.
    using CodedPlaces = std::set<std::tuple<unsigned, unsigned, std::string_view, std::string_view>>;

    Finding examine(Parser& parser, Entry& entry);
    bool join_next(const Rule& rule, Parser& parser, Entry& entry);
    const Rule* first_match(const RuleList& rules, const Entry& entry, const Finding& finding);
    const CodedPlaces& coded_places();
    const Rule* decide(Entry& entry, const Finding& finding, Evidence& evidence) const;
    bool summary_is_the_error();
    [[nodiscard]] bool failed(const Evidence& evidence) const;

    std::string_view text_;
    Parser parser_;
    Passes passes_;
    const SortOptions& options_;
    std::optional<Locator> locator_;
    std::optional<CodedPlaces> coded_places_;
    Evidence so_far_;
    std::optional<bool> summary_is_the_error_;  ///< Known from the first summary on.
    bool is_done_ = false;
};

}  // namespace winnow::log
