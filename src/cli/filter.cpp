#include "log/filter.hpp"

#include "cli/commands.hpp"
#include "cli/io.hpp"
#include "cli/json.hpp"
#include "cli/sarif.hpp"
#include "log/render.hpp"

namespace winnow::cli {
namespace {

// Each of these prints an entry as soon as it is sorted, and says whether the log has an error.

bool print_text(const log::StreamedLog& log, Show show) {
    log::Renderer render{show, wants_colour()};
    return log.for_each([&](const Entry& entry) { print(render(entry)); });
}

bool print_sarif(const log::StreamedLog& log, const std::string& vendor, Show show) {
    const BuildResult result{.vendor = vendor};
    Finding finding{nullptr, &result};
    if (!vendor.empty()) {
        finding.vendors.emplace_back(vendor);
    }
    Selection selection{show};
    SarifPrinter sarif;
    const bool has_error = log.for_each([&](const Entry& entry) {
        if (selection.takes(entry)) {
            finding.entry = &entry;
            sarif.add(finding);
        }
    });
    sarif.finish();
    return has_error;
}

}  // namespace

int filter(const LogInput& input, const Presentation& presentation) {
    const log::StreamedLog log = read_log(input);
    bool has_error = false;
    switch (presentation.format) {
        case Format::text: has_error = print_text(log, presentation.show); break;
        case Format::json: has_error = print_json(log); break;
        case Format::sarif: has_error = print_sarif(log, input.rules.vendor, presentation.show); break;
    }
    return has_error ? exit_build_failed : exit_fine;
}

}  // namespace winnow::cli
