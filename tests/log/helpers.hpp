#pragma once

#include <string>
#include <string_view>

#include <boost/test/unit_test.hpp>

#include "log/filter.hpp"
#include "log/render.hpp"
#include "log/rule_check.hpp"

namespace winnow::test {

inline Log sorted(std::string raw, std::string_view vendor, const log::SortOptions& options = {},
                  std::string_view toml = "") {
    log::RuleFiles layers;
    if (!toml.empty()) {
        layers.push_back(log::load_rule_file(toml, "site.toml", {}));
    }
    return log::filter(std::move(raw), log::RuleSet{vendor, "2025.1", layers}, options);
}

/// The kind and the lines of each entry, such as "noise 1, warning 2-4".
inline std::string outline(const Log& log) {
    std::string text;
    for (const Entry& entry : log.entries()) {
        text += text.empty() ? "" : ", ";
        text += log::name_of(entry.kind);
        text += ' ';
        text += std::to_string(entry.first_line);
        if (entry.last_line != entry.first_line) {
            text += '-';
            text += std::to_string(entry.last_line);
        }
    }
    return text;
}

/// Such as "kernel=axpy vector_width=8 ".
inline std::string facts_of(const Entry& entry) {
    std::string text;
    for (const auto& [name, value] : entry.facts) {
        text.append(name).append("=").append(value).append(" ");
    }
    return text;
}

}  // namespace winnow::test
