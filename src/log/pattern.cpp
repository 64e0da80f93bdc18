#include "log/pattern.hpp"

#include <algorithm>
#include <mutex>

#include <re2/re2.h>

#include "log/text.hpp"

namespace winnow::log {
namespace {

bool run(const RE2& regex, Pattern::Fit fit, std::string_view text, re2::StringPiece* groups, std::size_t count) {
    return regex.Match({text.data(), text.size()}, 0, text.size(),
                       fit == Pattern::Fit::whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED, groups,
                       static_cast<int>(count));
}

/// Rules most texts out without a call of memcmp. Many prefixes share their first byte, so this looks at the last.
bool may_start_with(std::string_view text, std::string_view prefix) {
    return prefix.empty() || (prefix.size() <= text.size() && text[prefix.size() - 1] == prefix.back());
}

}  // namespace

struct Pattern::Compiled {
    std::once_flag once;
    std::optional<RE2> regex;
    std::vector<std::string> names;
};

Pattern::Pattern(std::string expression, Fit fit)
    : alternatives_{required_literals(expression, fit == Fit::whole)},
      expression_{std::move(expression)},
      fit_{fit},
      has_names_{contains(expression_, "(?P<")},
      compiled_{std::make_shared<Compiled>()} {
    for (const Literals& literals : alternatives_) {
        if (literals.prefix.empty()) {
            first_bytes_.set();
        } else {
            first_bytes_.set(static_cast<unsigned char>(literals.prefix.front()));
        }
    }
}

const RE2& Pattern::compiled() const {
    std::call_once(compiled_->once, [this] {
        RE2::Options options{RE2::Latin1};
        options.set_log_errors(false);
        options.set_dot_nl(true);
        UnnamedGroups groups = split_group_names(expression_);
        compiled_->regex.emplace(groups.expression, options);
        compiled_->names = std::move(groups.names);
    });
    return *compiled_->regex;
}

std::optional<std::string> Pattern::mistake() const {
    return compiled().ok() ? std::nullopt : std::optional{compiled().error()};
}

bool Pattern::matches_in_full(std::string_view text) const {
    bool may_match = false;
    for (const Literals& literals : alternatives_) {
        std::string_view rest = text;
        if (!may_start_with(text, literals.prefix) || !take_prefix(rest, literals.prefix) ||
            !contains(rest, literals.inner)) {
            continue;
        }
        if (literals.proof == Literals::Proof::none) {
            may_match = true;
        } else if (literals.proof == Literals::Proof::matches || rest.empty()) {
            return true;
        }
    }
    return may_match && run(compiled(), fit_, text, nullptr, 0);
}

void Pattern::capture(std::string_view text, Facts& facts) const {
    if (!has_names_) {
        return;
    }
    const RE2& regex = compiled();
    const std::vector<std::string>& names = compiled_->names;
    std::vector<re2::StringPiece> groups(names.size() + 1);
    if (!run(regex, fit_, text, groups.data(), groups.size())) {
        return;
    }
    facts.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view value{groups[i + 1].data(), groups[i + 1].size()};
        if (names[i].empty() || value.empty()) {
            continue;
        }
        const auto same_name = [&](const auto& fact) { return fact.first == names[i]; };
        if (const auto known = std::find_if(facts.begin(), facts.end(), same_name); known != facts.end()) {
            known->second = value;
        } else {
            facts.emplace_back(names[i], value);
        }
    }
}

}  // namespace winnow::log
