#pragma once

// What a site or a user has set for logs: rule files and variables.

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <winnow/log.hpp>
#include <winnow/rules.hpp>

#include "log/rule_check.hpp"

namespace winnow::log {

/// The layers in /etc/winnow/rules.d, $XDG_CONFIG_HOME/winnow/rules.d and $WINNOW_RULES, as they are on disk now. A
/// broken file is left out, and `on_broken` gets its `file:line: error: cause` lines at every call, with no lock held.
RuleFiles deployment_rules(const std::function<void(const std::string&)>& on_broken);

/// The deployment's layers, of which broken ones are reported, and then the application's own.
RuleFiles layers_for(const std::vector<Rules>& own);
RuleFiles with_rules(RuleFiles layers, const std::vector<Rules>& own);

/// What WINNOW_SHOW and WINNOW_WARNINGS say. A word that means nothing is an Error.
Show deployed_show();
bool deployment_wants_all_warnings();

/// The `*.toml` files of a folder in the order of their names, or else `path` itself.
std::vector<std::filesystem::path> rule_files_at(const std::filesystem::path& path);

std::shared_ptr<const RuleFile> read_rule_file(const std::filesystem::path& path, const RuleFiles& earlier);

}  // namespace winnow::log
