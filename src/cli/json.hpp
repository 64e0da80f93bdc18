#pragma once

#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>
#include <winnow/log.hpp>

#include "cli/findings.hpp"
#include "log/filter.hpp"

namespace winnow::cli {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json);

/// An object in which a whole number is a number, and any other fact a string.
Json facts_of(const Entry& entry);

/// One object with no newline, which has a `file` unless that is empty. Says whether the log has an error.
bool print_json(const log::StreamedLog& log, std::string_view file);
void print_json(std::span<const BuildResult> results);

}  // namespace winnow::cli
