#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "log/rule_file.hpp"

namespace winnow::log {

/// The built-in files that concern a vendor, or all of them for an empty one. Each is unpacked once a process.
std::vector<const RuleFile*> built_in_rules(std::string_view vendor);

/// A rule in its layer.
struct LayeredRule {
    const Rule* rule;
    const RuleFile* file;
    bool built_in;
    const RuleFile* disabled_by = nullptr;
};

/// The rules for one compiler: the built-in ones, then `layers`. Constructing one reads nothing.
class RuleSet {
public:
    /// An empty vendor is every vendor.
    RuleSet(std::string_view vendor, std::string_view driver_version, const RuleFiles& layers)
        : vendor_{vendor}, driver_version_{driver_version}, layers_{layers} {}

    /// Every rule in the files that concern the vendor, earliest first. They live as long as this set.
    [[nodiscard]] std::vector<LayeredRule> all() const;

    /// Those of `all` that are for this vendor and driver, and not disabled.
    [[nodiscard]] std::vector<LayeredRule> in_force() const;

    /// The checks that a rule of the deployment's or the application's makes a warning or an error, sorted. A rule for
    /// some files counts if it selects one of `files`.
    [[nodiscard]] std::vector<std::string> raised_checks(std::span<const std::string> files) const;

private:
    std::string vendor_;
    std::string driver_version_;
    RuleFiles layers_;
};

}  // namespace winnow::log
