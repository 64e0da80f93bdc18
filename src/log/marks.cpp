#include "log/marks.hpp"

#include <deque>

#include <re2/re2.h>

#include "log/text.hpp"

namespace winnow::log {

/// Whether the text may follow a mark with no space between.
enum class Gap { needed, optional };

struct Mark {
    Mark(Trust its_trust, Gap its_gap, const std::string& expression)
        : trust{its_trust}, gap{its_gap}, pattern{expression, RE2::Latin1} {}

    Trust trust;
    Gap gap;
    RE2 pattern;
};

namespace {

constexpr std::size_t longest_mark = 200;

/// The expressions that several marks share.
struct Parts {
    std::string time = R"(\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?(?:Z| ?[-+]\d\d:?\d\d| UTC| GMT| [A-Z]{1,2}[SDE]T)?)";
    std::string month = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
    std::string date = R"((?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d-\d\d|\d{8}|)" +
                       month + R"( +\d\d?(?:,? \d{4})?|\d\d?[-/ ])" + month + R"([-/ ]\d{4}))";
    std::string date_and_time = date + "[ T_:-]+" + time + R"((?: 20\d\d\b)?)";
    std::string level = "(?:TRACE|DEBUG|VERBOSE|INFO|NOTICE|WARNING|WARN|ERROR|SEVERE|CRITICAL|FATAL)";
};

/// The specific ones come first.
std::deque<Mark> make_marks() {
    const Parts parts;
    std::deque<Mark> marks;
    const auto add = [&](Trust trust, Gap gap, const std::string& pattern) { marks.emplace_back(trust, gap, pattern); };
    add(Trust::certain, Gap::needed, parts.date_and_time + ":?");
    add(Trust::certain, Gap::needed, R"([IWEF]\d{4,8} )" + parts.time + R"( +\w+ [^\s\]]+\])");  // glog
    add(Trust::certain, Gap::optional, parts.level + R"(:[a-z_][\w.]*:)");                       // Python
    add(Trust::certain, Gap::optional, R"((?:\[[^\]]*\])*<std(?:out|err|diag)>:)");              // Open MPI
    add(Trust::certain, Gap::needed, parts.level + R"( +[\w.]+:[\w.-]+\.py:\d+)");  // pytest's captured log
    add(Trust::sure, Gap::optional, R"(##\[[a-z]+\])");                             // GitHub Actions
    add(Trust::sure, Gap::optional, R"(\d[\da-f][OE](?:\+| |$))");                  // GitLab
    add(Trust::sure, Gap::needed, parts.time + ":?");
    add(Trust::sure, Gap::optional, R"(\[(?:(?i:rank|pe|task) ?)?[ \d.,:/%+-]*\d[ %]*\]:?)");  // A rank, or dmesg
    add(Trust::sure, Gap::optional, R"(\[[^\]]*)" + parts.time + R"([^\]]*\]:?)");
    add(Trust::sure, Gap::needed, R"((?:(?i:rank|pe|task) ?)?\d+:)");       // Slurm, CTest
    add(Trust::sure, Gap::optional, R"(\d+>)");                             // MSBuild
    add(Trust::sure, Gap::optional, "E(?:  |$)");                           // pytest
    add(Trust::sure, Gap::needed, R"(#\d+ \d+\.\d+|std(?:out|err) [FP])");  // Docker's builds, Kubernetes
    add(Trust::sure, Gap::needed, R"((?:[\w.-]+ )?[\w./-]+\[\d+\]:)");      // syslog
    add(Trust::level, Gap::needed, R"((?:- (?:[\w.]+ - )?)?)" + parts.level + " +[-|]");
    add(Trust::level, Gap::needed, parts.level + R"(|\[ *(?i:)" + parts.level + R"() *\]:?)");
    add(Trust::sure, Gap::needed, R"([\d_.-]*[A-Za-z][\w.-]* *\|)");  // Docker Compose
    add(Trust::weak, Gap::optional, ">>>");                           // LLD's notes start so too.
    add(Trust::sure, Gap::optional, ">");
    add(Trust::weak, Gap::needed, R"(\[(?:[^\[\]]|\[[^\[\]]*\])*\]:?|\([^()]+\):?|<[^<>]+>|\{[^{}]+\}:?)");
    add(Trust::word, Gap::needed, "(?:WARNING|ERROR|FATAL):");  // Compilers write these too.
    add(Trust::weak, Gap::needed, R"([\w.@/-]+(?::\d+|\([\w .]+\))?[:>])");
    add(Trust::weak, Gap::needed, R"([-+#]?\d+(?:\.\d+)?(?:[mun]?s)?)");
    add(Trust::weak, Gap::needed, R"([-+*#/|:;!=%$\x80-\xFF]{1,4})");
    add(Trust::word, Gap::needed, R"([^\s]+)");
    return marks;
}

}  // namespace

Trust trust_in(const Mark& mark) {
    return mark.trust;
}

bool take_mark(std::string_view& text, const Mark& mark) {
    const std::string_view start = trim_left(text);
    re2::StringPiece found;
    if (!mark.pattern.Match({start.data(), start.size()}, 0, std::min(start.size(), longest_mark), RE2::ANCHOR_START,
                            &found, 1)) {
        return false;
    }
    const std::string_view rest = start.substr(found.size());
    const bool is_apart = rest.empty() || contains(" \t[|<", rest.substr(0, 1)) || found.ends_with("|");
    if (mark.gap == Gap::needed && !is_apart) {
        return false;
    }
    text = rest;
    return true;
}

const Mark* take_any_mark(std::string_view& text) {
    static const auto& marks = *new std::deque<Mark>{make_marks()};
    for (const Mark& mark : marks) {
        if (take_mark(text, mark)) {
            return &mark;
        }
    }
    return nullptr;
}

std::string without_times_and_levels(std::string_view prefix) {
    static const RE2& passing = *[] {
        const Parts parts;
        return new RE2{parts.date_and_time + R"(|(?:\b[DIWEF]\d{0,8} )?)" + parts.time + R"(|\b(?i:)" + parts.level +
                           R"()\b|(?:^|[\s\[(+])(?:\d+\.\d+(?:[\s\]):]|$)|[\d.]+ ?[mun]?s\b))",
                       RE2::Latin1};
    }();
    std::string lasting{prefix};
    RE2::GlobalReplace(&lasting, passing, " ");
    return lasting;
}

}  // namespace winnow::log
