#include "cli/sarif.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/io.hpp"
#include "cli/json.hpp"
#include "log/render.hpp"
#include "log/text.hpp"

namespace winnow::cli {
namespace {

std::string to_uri(std::string_view path) {
    constexpr std::string_view unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char c : path) {
        if (log::contains(unreserved, {&c, 1})) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return uri;
}

/// Compilers count a column in bytes, and SARIF in characters.
std::size_t column_in_characters(unsigned column, std::string_view line) {
    const std::string_view before = line.substr(0, column - 1);
    return column - before.size() +
           static_cast<std::size_t>(std::count_if(before.begin(), before.end(), log::starts_character));
}

Json location_of(const Position& position, std::string_view excerpt) {
    Json physical;
    physical["artifactLocation"]["uri"] = to_uri(position.file.empty() ? "<source>" : position.file);
    if (position.line != 0) {
        physical["region"]["startLine"] = position.line;
    }
    if (position.line != 0 && position.column != 0) {
        physical["region"]["startColumn"] = column_in_characters(position.column, excerpt);
    }
    Json location;
    location["physicalLocation"] = std::move(physical);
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

Json result_of(const Finding& finding) {
    const Entry& entry = *finding.entry;
    std::string message = entry.message;
    Json related = Json::array();
    for (const Note& note : entry.notes) {
        if (note.line == 0) {
            message += '\n';
            message += note.message;
            continue;
        }
        Json location = location_of(note, note.excerpt);
        location["id"] = related.size();  // The schema wants no two alike.
        location["message"]["text"] = note.message;
        related.push_back(std::move(location));
    }

    Json result;
    result["ruleId"] = rule_id_of(entry);
    result["level"] = level_of(entry.kind);
    result["message"]["text"] = std::move(message);
    if (entry.line != 0) {
        result["locations"].push_back(location_of(entry, entry.excerpt));
    } else if (!finding.result->file.empty()) {
        result["locations"].push_back(location_of({.file = finding.result->file}, ""));
    }
    if (!related.empty()) {
        result["relatedLocations"] = std::move(related);
    }
    result["properties"]["kind"] = log::name_of(entry.kind);
    result["properties"]["vendors"] = finding.vendors;
    result["properties"]["facts"] = facts_of(entry);
    return result;
}

Json tool_of(const std::set<std::string>& ids) {
    Json tool;
    Json& driver = tool["driver"];
    driver["name"] = "winnow";
    driver["version"] = WINNOW_VERSION;
    driver["rules"] = Json::array();
    for (const std::string& id : ids) {
        driver["rules"].emplace_back()["id"] = id;
    }
    return tool;
}

}  // namespace

SarifPrinter::SarifPrinter() {
    print(R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
          R"("runs":[{"columnKind":"unicodeCodePoints","results":[)");
}

void SarifPrinter::add(const Finding& finding) {
    print(rule_ids_.empty() ? "\n" : ",\n");
    print(to_text(result_of(finding)));
    // A result need not have its rule in the list, which must not grow with the log.
    if (constexpr std::size_t most_listed = 10'000; rule_ids_.size() < most_listed) {
        rule_ids_.emplace(rule_id_of(*finding.entry));
    }
}

void SarifPrinter::finish() {
    print(R"(],"tool":)" + to_text(tool_of(rule_ids_)) + "}]}\n");
}

void print_sarif(std::span<const Finding> findings) {
    SarifPrinter sarif;
    for (const Finding& finding : findings) {
        sarif.add(finding);
    }
    sarif.finish();
}

}  // namespace winnow::cli
