#include "cli/json.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include <nlohmann/json.hpp>

#include "cli/io.hpp"
#include "log/render.hpp"

namespace winnow::cli {
namespace {

template <class T>
Json or_null(const T& value) {
    return value == T{} ? Json{} : Json(value);
}

void add_position(Json& object, const Position& position) {
    object["file"] = or_null(position.file);
    object["line"] = or_null(position.line);
    object["column"] = or_null(position.column);
}

Json to_json(const Note& note) {
    Json object;
    object["message"] = note.message;
    add_position(object, note);
    return object;
}

Json to_json(const Entry& entry) {
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(13);  // Growing would copy every value.
    object["kind"] = log::name_of(entry.kind);
    object["message"] = entry.message;
    add_position(object, entry);
    object["code"] = or_null(entry.code);
    object["check"] = or_null(entry.check);
    object["rule"] = or_null(entry.rule);
    object["first_line"] = or_null(entry.first_line);
    object["last_line"] = or_null(entry.last_line);
    object["excerpt"] = or_null(entry.excerpt);
    object["facts"] = facts_of(entry);
    Json& notes = object["notes"] = Json::array();
    for (const Note& note : entry.notes) {
        notes.push_back(to_json(note));
    }
    return object;
}

/// Prints `head` with `entries` as its last member, one entry a line, so that a large log is never in memory as JSON.
/// `for_each` calls its argument with each entry.
void print_with_entries(const Json& head, const auto& for_each) {
    std::string text = to_text(head);
    text.pop_back();
    print(text + ",\"entries\":[");
    const char* separator = "\n";
    for_each([&](const Entry& entry) {
        print(std::exchange(separator, ",\n"));
        print(to_text(to_json(entry)));
    });
    print("]}");
}

}  // namespace

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json facts_of(const Entry& entry) {
    Json facts = Json::object();
    for (const auto& [name, text] : entry.facts) {
        std::int64_t number = 0;
        std::from_chars(text.data(), text.data() + text.size(), number);
        facts[name] = std::to_string(number) == text ? Json(number) : Json(text);
    }
    return facts;
}

bool print_json(const log::StreamedLog& log, std::string_view file) {
    const bool has_error = log.has_error();
    Json head;
    if (!file.empty()) {
        head["file"] = file;
    }
    head["succeeded"] = !has_error;
    print_with_entries(head, [&](const auto& visit) { log.for_each(visit); });
    return has_error;
}

void print_json(std::span<const BuildResult> results) {
    print("[");
    const char* separator = "";
    for (const BuildResult& result : results) {
        print(std::exchange(separator, ",\n"));
        print_with_entries({{"file", result.file},
                            {"device", result.device},
                            {"vendor", result.vendor},
                            {"succeeded", !result.log.has_errors()},
                            {"from_cache", result.from_cache},
                            {"raw", result.log.raw()}},
                           [&](const auto& visit) { std::ranges::for_each(result.log.entries(), visit); });
    }
    print("]\n");
}

}  // namespace winnow::cli
