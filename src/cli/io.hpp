#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "log/filter.hpp"

namespace winnow::cli {

/// Writes to stdout. Both throw an Error if that fails, so that a full disk never passes for a clean build.
void print(std::string_view text);
void flush();

/// Writes an Error's message to stderr.
void complain(std::string_view message);
/// The same for one line about something that does not stop the command.
void warn(std::string_view message);

bool wants_colour();

/// The deployment's layers, then those at `paths`. To the command, every broken file is an Error.
log::RuleFiles read_layers(const std::vector<std::string>& paths);
log::RuleSet read_rules(const RuleChoice& choice);

/// "-" is stdin.
std::string name_of_log(const std::string& file);
log::StreamedLog read_log(const std::string& file, log::RuleSet rules, log::SortOptions options);

inline constexpr std::string_view drafts_title =
    "\n# To hide the unknown lines, paste these into a rule file and give the reasons.\n";

}  // namespace winnow::cli
