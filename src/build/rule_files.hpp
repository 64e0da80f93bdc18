#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "log/rule_check.hpp"

namespace winnow::build {

/// The layers in /etc/winnow/rules.d, $XDG_CONFIG_HOME/winnow/rules.d and $WINNOW_RULES, as they are on disk now. A
/// broken file is left out, and `on_broken` gets its `file:line: error: cause` lines at every call, with no lock held.
log::RuleFiles deployment_rules(const std::function<void(const std::string&)>& on_broken);

/// The `*.toml` files of a folder in the order of their names, or else `path` itself.
std::vector<std::filesystem::path> rule_files_at(const std::filesystem::path& path);

std::shared_ptr<const log::RuleFile> read_rule_file(const std::filesystem::path& path, const log::RuleFiles& earlier);

}  // namespace winnow::build
