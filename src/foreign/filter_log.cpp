#include "foreign/filter_log.hpp"

#include <algorithm>

#include "log/deployment.hpp"
#include "log/filter.hpp"
#include "log/journal.hpp"
#include "log/spelling.hpp"
#include "log/text_source.hpp"

namespace winnow {

log::RuleSet foreign::rules_for(const FilterOptions& options) {
    if (!options.vendor.empty() && std::ranges::count(log::vendor_ids, options.vendor) == 0) {
        throw Error{log::unknown_name("vendor", options.vendor, log::vendor_ids)};
    }
    return {options.vendor, options.driver_version, log::layers_for(options.rules)};
}

Log foreign::sort_and_keep(std::string text, const log::RuleSet& rules, const FilterOptions& options,
                           log::SortOptions more) {
    more.succeeded = options.succeeded;
    more.warnings_as_errors = options.warnings_as_errors;
    Log log = log::filter(std::move(text), rules, more);
    log::keep_in_journal({options.vendor, options.driver_version, options.source_name,
                          options.succeeded.value_or(!log.has_errors()), log.raw()});
    return log;
}

Log filter_log(std::string_view text, const FilterOptions& options) {
    std::optional<log::TextSource> source;
    if (!options.source.empty() || !options.source_name.empty()) {
        source.emplace(options.source_name.empty() ? foreign::unnamed_source : options.source_name, options.source);
    }
    return foreign::sort_and_keep(std::string{text}, foreign::rules_for(options), options,
                                  {.source = source ? &*source : nullptr});
}

}  // namespace winnow
