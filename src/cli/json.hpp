#pragma once

#include <span>
#include <string>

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

/// Says whether the log has an error.
bool print_json(const log::StreamedLog& log);
void print_json(std::span<const BuildResult> results);

}  // namespace winnow::cli
