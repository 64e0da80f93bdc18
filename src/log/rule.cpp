#include "log/rule.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace winnow::log {

bool Rule::is_for(std::string_view vendor) const {
    return vendor.empty() || vendors.empty() || std::find(vendors.begin(), vendors.end(), vendor) != vendors.end();
}

bool Rule::selects_file(const std::string& file) const {
    return !file.empty() && std::any_of(files.begin(), files.end(), [&](const std::string& glob) {
        return ::fnmatch(glob.c_str(), file.c_str(), FNM_NOESCAPE) == 0;
    });
}

bool Rule::selects_source(const Entry& entry) const {
    const std::string_view line = entry.excerpt;
    return entry.column != 0 && entry.column <= line.size() && source->matches(line.substr(entry.column - 1));
}

void Rule::capture(Entry& entry, std::string_view own_line) const {
    if (text) {
        text->capture(own_line, entry.facts);
    }
    if (message) {
        message->capture(entry.message, entry.facts);
    }
}

}  // namespace winnow::log
