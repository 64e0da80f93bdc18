#include "cli/sarif.hpp"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/io.hpp"
#include "cli/json.hpp"
#include "log/line_form.hpp"
#include "log/render.hpp"
#include "log/text.hpp"

namespace winnow::cli {
namespace {

constexpr std::string_view base_id = "%SRCROOT%";

// GitHub's limits.
constexpr std::size_t most_related = 999;
constexpr std::size_t longest_description = 1000;

/// What is kept of rules and of fingerprints must not grow with the log. GitHub takes far fewer results.
constexpr std::size_t most_described = 10'000;
constexpr std::size_t most_counted = 100'000;

/// In a SARIF message, `{0}` is a placeholder and `[text](1)` a link.
Json message_of(std::string_view text) {
    const bool has_link = log::contains(text, "](");
    std::string escaped;
    escaped.reserve(text.size());
    for (const char c : text) {
        if (c == '{' || c == '}') {
            escaped += c;
        } else if (has_link && (c == '[' || c == ']')) {
            escaped += '\\';
        }
        escaped += c;
    }
    Json message;
    message["text"] = std::move(escaped);
    return message;
}

/// Compilers count a column in bytes, and SARIF in characters.
std::size_t column_in_characters(std::size_t column, std::string_view line) {
    const std::string_view before = line.substr(0, column - 1);
    return column - before.size() +
           static_cast<std::size_t>(std::count_if(before.begin(), before.end(), log::starts_character));
}

/// The word or sign at a column, or else the whole line.
Json region_of(std::size_t line, std::size_t column, std::string_view excerpt) {
    constexpr std::string_view signs = " \t!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~";
    std::size_t end = excerpt.size() + 1;
    if (column != 0) {
        end = std::max(column, std::min(excerpt.find_first_of(signs, column - 1), excerpt.size())) + 1;
    }
    return {{"startLine", std::max<std::size_t>(line, 1)},
            {"startColumn", column_in_characters(std::max<std::size_t>(column, 1), excerpt)},
            {"endLine", std::max<std::size_t>(line, 1)},
            {"endColumn", column_in_characters(end, excerpt)}};
}

Json location_of(const std::string& uri, Json region) {
    Json location;
    Json& physical = location["physicalLocation"];
    physical["artifactLocation"]["uri"] = uri;
    if (!uri.starts_with("file:")) {
        physical["artifactLocation"]["uriBaseId"] = base_id;
    }
    physical["region"] = std::move(region);
    return location;
}

std::string_view rule_id_of(const Entry& entry) {
    for (const std::string* name : {&entry.check, &entry.rule, &entry.code}) {
        if (!name->empty()) {
            return *name;
        }
    }
    return log::name_of(entry.kind);
}

std::string_view level_of(Kind kind) {
    switch (kind) {
        case Kind::error: return "error";
        case Kind::warning: return "warning";
        case Kind::unknown:
        case Kind::remark: return "note";
        case Kind::noise: break;
    }
    return "none";
}

/// What `rule_id_of` stands for.
std::string describe(const Entry& entry, const log::RuleSet& rules) {
    const std::string_view id = rule_id_of(entry);
    for (const log::LayeredRule& layered : rules.all()) {
        const log::Rule& rule = *layered.rule;
        if ((entry.check.empty() ? rule.id : rule.sets_check) == id && !log::trim_left(rule.reason).empty()) {
            return rule.reason;
        }
    }
    if (!entry.check.empty() || !entry.rule.empty()) {
        return fmt::format("The {} '{}' of a rule file.", entry.check.empty() ? "rule" : "check", id);
    }
    if (!entry.code.empty()) {
        return fmt::format("The kernel compiler's diagnostic {}.", id);
    }
    return entry.kind == Kind::unknown ? "A line of a build log that no rule knows."
                                       : fmt::format("A kernel compiler's {}.", id);
}

Json tool_of(const std::map<std::string, std::string>& descriptions) {
    Json tool;
    Json& driver = tool["driver"];
    driver["name"] = "winnow";
    driver["version"] = WINNOW_VERSION;
    driver["rules"] = Json::array();
    for (const auto& [id, description] : descriptions) {
        // Escaping may double it.
        const std::string text = description.substr(0, longest_description / 2);
        const std::size_t stop = text.find(". ");
        driver["rules"].push_back(
            {{"id", id},
             {"shortDescription", message_of(stop == std::string::npos ? text : text.substr(0, stop + 1))},
             {"fullDescription", message_of(text)},
             {"help", message_of(description + " A rule file can change how it counts. `winnow rules explain` shows "
                                               "what decided each line of a log.")}});
    }
    return tool;
}

}  // namespace

SarifPrinter::SarifPrinter(const log::RuleSet& rules) : rules_{rules} {
    Json bases;
    bases[std::string{base_id}]["uri"] = uris_.base();
    print(R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
          R"("runs":[{"columnKind":"unicodeCodePoints","originalUriBaseIds":)" +
          to_text(bases) + R"(,"results":[)");
}

/// It has no line number in it, so it stays the same when code moves. Equal findings in one file are numbered.
std::string SarifPrinter::fingerprint_of(const Entry& entry, std::string_view uri) {
    // A message with no position may hold addresses and temporary names.
    const std::string message = entry.line == 0 ? log::form_of(entry.message).text : entry.message;
    const std::string code = log::without_spaces(entry.excerpt);
    std::uint64_t hash = 0;
    for (const std::string_view part : {rule_id_of(entry), uri, std::string_view{message}, std::string_view{code}}) {
        hash = XXH64(part.data(), part.size(), hash);
    }
    const bool is_counted = occurrences_.size() < most_counted || occurrences_.contains(hash);
    return fmt::format("{:016x}:{}", hash, is_counted ? ++occurrences_[hash] : results_);
}

void SarifPrinter::add(const Finding& finding, std::string_view log_name) {
    const Entry& entry = *finding.entry;
    std::string message = entry.message.empty() ? std::string{log::name_of(entry.kind)} : entry.message;
    Json related = Json::array();
    for (const Note& note : entry.notes) {
        if (note.line == 0) {
            message += '\n';
            message += note.message;
        } else if (related.size() < most_related) {
            Json location = location_of(uris_.of(note.file), region_of(note.line, note.column, note.excerpt));
            location["id"] = related.size();  // The schema wants no two alike.
            location["message"] = message_of(note.message.empty() ? "note" : note.message);
            related.push_back(std::move(location));
        }
    }
    const std::string_view source = finding.result->file;
    const std::string& uri = uris_.of(entry.line != 0 ? entry.file : source.empty() ? log_name : source);
    Json region = entry.line != 0 ? region_of(entry.line, entry.column, entry.excerpt)
                                  : region_of(source.empty() ? entry.first_line : 1, 0, "");

    Json result;
    result["ruleId"] = rule_id_of(entry);
    if (entry.kind == Kind::noise) {
        result["kind"] = "informational";  // The default is "fail", which cannot have the level "none".
    }
    result["level"] = level_of(entry.kind);
    result["message"] = message_of(std::exchange(message, std::string{}));
    result["locations"].push_back(location_of(uri, std::move(region)));
    if (!related.empty()) {
        result["relatedLocations"] = std::move(related);
    }
    result["partialFingerprints"]["primaryLocationLineHash"] = fingerprint_of(entry, uri);
    result["properties"]["kind"] = log::name_of(entry.kind);
    result["properties"]["vendors"] = finding.vendors;
    result["properties"]["facts"] = facts_of(entry);
    print(results_++ == 0 ? "\n" : ",\n");
    print(to_text(result));

    if (std::string id{rule_id_of(entry)}; descriptions_.size() < most_described && !descriptions_.contains(id)) {
        descriptions_.emplace(std::move(id), describe(entry, rules_));
    }
}

void SarifPrinter::finish() {
    print(R"(],"tool":)" + to_text(tool_of(descriptions_)) + "}]}\n");
}

void print_sarif(std::span<const Finding> findings, const log::RuleSet& rules) {
    SarifPrinter sarif{rules};
    for (const Finding& finding : findings) {
        sarif.add(finding);
    }
    sarif.finish();
}

}  // namespace winnow::cli
