#include "foreign/opencl_log.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>
#include <winnow/detail/foreign.hpp>

#include "foreign/filter_log.hpp"
#include "foreign/source_with_headers.hpp"
#include "log/deployment.hpp"
#include "log/diagnostic_counts.hpp"
#include "log/filter.hpp"

namespace winnow::foreign {
namespace {

using backend::opencl::ForeignBuild;

/// The source as a second check saw it, with winnow's text around it.
class CheckedSource final : public log::SourceView {
public:
    CheckedSource(const log::SourceView& source, const ForeignBuild::Check& check) : source_{source}, check_{check} {}

    log::Located locate(Position& position, bool unnamed, std::string_view quoted) const override {
        const bool is_added = unnamed && (position.line <= check_.lines_before || position.line > check_.last_line);
        if (is_added || position.file == backend::added_text_name) {
            return {log::Owner::winnow};
        }
        position.line -= unnamed ? check_.lines_before : 0;
        return source_.locate(position, unnamed, quoted);
    }

private:
    const log::SourceView& source_;
    const ForeignBuild::Check& check_;
};

/// What a second check says of places in the source. Nothing if it could not compile what the build did, as when a
/// header has gone since.
std::vector<Entry> findings_of(const ForeignBuild::Check& check, const log::SourceView& original,
                               const log::RuleSet& rules, const FilterOptions& options) {
    const CheckedSource source{original, check};
    log::SortOptions how{.succeeded = false, .source = &source, .is_from_driver = true};
    const Log plain = log::filter(check.log, {options.vendor, options.driver_version, {}}, how);
    if (std::ranges::any_of(plain.entries(), [](const Entry& at) { return at.kind == Kind::error && at.line != 0; })) {
        return {};
    }
    how.succeeded = true;
    how.warnings_as_errors = options.warnings_as_errors;
    std::vector<Entry> entries = log::filter(check.log, rules, how).entries();
    std::erase_if(entries, [](const Entry& entry) { return entry.line == 0; });
    for (Entry& entry : entries) {
        entry.first_line = entry.last_line = 0;
    }
    return entries;
}

/// `findings` take the place of the entries that say the same, whose positions may be stale.
Log with_findings(const Log& log, std::vector<Entry> findings) {
    std::set<std::string> messages;
    for (const Entry& finding : findings) {
        messages.insert(finding.message);
    }
    std::ranges::copy_if(log.entries(), std::back_inserter(findings),
                         [&](const Entry& entry) { return entry.line == 0 || !messages.contains(entry.message); });
    return {log.raw(), std::move(findings)};
}

void fill_in(std::string& field, std::string_view value) {
    if (field.empty()) {
        field = value;
    }
}

}  // namespace

Log opencl_log(const ForeignBuild& build, FilterOptions options, const backend::opencl::EmbeddedHeaders& headers,
               const QuietCheck& check) {
    fill_in(options.vendor, build.vendor.id);
    fill_in(options.driver_version, build.driver_version);
    fill_in(options.source, build.source);
    fill_in(options.source_name, unnamed_source);
    options.succeeded = options.succeeded.value_or(build.status == CL_BUILD_SUCCESS);
    const log::RuleSet rules = rules_for(options);
    const SourceWithHeaders source{options.source_name, options.source, headers.texts()};
    Log log = sort_and_keep(build.log, rules, options, {.source = &source, .is_from_driver = true});

    backend::Options warnings;
    warnings.all_warnings = log::deployment_wants_all_warnings();
    warnings.checks = rules.raised_checks(std::array{options.source_name});
    return build.needs_check(warnings) ? with_findings(log, findings_of(check(warnings), source, rules, options)) : log;
}

}  // namespace winnow::foreign

winnow::Log winnow::detail::opencl_build_log(void* program, void* device, const FilterOptions& options) {
    backend::opencl::load_driver();
    const backend::opencl::ForeignBuild build{static_cast<cl_program>(program), static_cast<cl_device_id>(device)};
    if (!build.has_ended()) {
        throw Error{fmt::format("the program has no log for this device yet: {}",
                                build.status == CL_BUILD_NONE ? "build it first" : "wait for its build to end")};
    }
    return foreign::opencl_log(build, options, {}, [&](const backend::Options& warnings) {
        const log::CountsHidden hidden{build.vendor.writes_to_stderr};
        return build.check(warnings, {});
    });
}
