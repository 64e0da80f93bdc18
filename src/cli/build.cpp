#include <unistd.h>

#include <algorithm>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <winnow/detail/access.hpp>
#include <winnow/error.hpp>

#include "cli/commands.hpp"
#include "cli/depfile.hpp"
#include "cli/findings.hpp"
#include "cli/io.hpp"
#include "cli/json.hpp"
#include "cli/sarif.hpp"
#include "log/render.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"
#include "runtime/backends.hpp"

namespace winnow::cli {
namespace {

/// The compilers that a command line names: of devices, and of targets that need none.
class Compilers {
public:
    struct Named {
        std::string name;
        build::Pipeline* pipeline;
    };

    explicit Compilers(const BuildRequest& request) {
        for (const std::string& selector : request.devices) {
            const std::vector<Device> all = selector == "all" ? devices() : std::vector<Device>{};
            std::for_each(all.begin(), all.end(), [this](const Device& device) { add(device); });
            if (all.empty()) {
                add(Device::select(selector == "all" ? "" : selector));  // With no device, this says why.
            }
        }
        for (const std::string& target : request.targets) {
            auto& compiler = *cross_compilers_.emplace_back(runtime::cross_compiler(target));
            named_.push_back(
                {target, cross_pipelines_.emplace_back(std::make_unique<build::Pipeline>(compiler)).get()});
        }
        if (named_.empty()) {
            add(Device::select());
        }
    }

    /// Those that take the source's language. If none does, it is the first, whose pipeline will say so.
    [[nodiscard]] std::vector<Named> for_source(const Source& source) const {
        std::vector<Named> able;
        std::copy_if(named_.begin(), named_.end(), std::back_inserter(able),
                     [&](const Named& named) { return named.pipeline->accepts(source); });
        return able.empty() ? std::vector{named_.front()} : able;
    }

private:
    void add(const Device& device) {
        const std::string& id = device.info().id;
        if (std::none_of(named_.begin(), named_.end(), [&](const Named& named) { return named.name == id; })) {
            named_.push_back({id, &detail::Access::state(device)->pipeline()});
        }
    }

    std::vector<std::unique_ptr<backend::Compiler>> cross_compilers_;
    std::vector<std::unique_ptr<build::Pipeline>> cross_pipelines_;
    std::vector<Named> named_;
};

/// Where several compilers ran, each finding's first line ends in the vendors that gave it.
std::string render_findings(const std::vector<BuildResult>& results, Show show, bool colour) {
    const auto differ = [&](std::string BuildResult::*field) {
        return std::any_of(results.begin(), results.end(),
                           [&](const BuildResult& result) { return result.*field != results.front().*field; });
    };
    const bool several_devices = differ(&BuildResult::device);
    const bool several_files = differ(&BuildResult::file);
    std::string text;
    for (const Finding& finding : merge_findings(results, show)) {
        Entry entry = *finding.entry;
        if (entry.file.empty() && several_files) {
            entry.file = finding.result->file;
        }
        std::string rendered = log::render(entry, colour);
        if (several_devices) {
            rendered.insert(rendered.find('\n'), fmt::format(" ({})", fmt::join(finding.vendors, ", ")));
        }
        text += rendered;
    }
    return text;
}

void present(const std::vector<BuildResult>& results, const BuildRequest& request, const Presentation& presentation) {
    if (request.emit_cuda) {  // The code has stdout.
        os::write_all(STDERR_FILENO, render_findings(results, presentation.show, os::wants_colour(STDERR_FILENO)));
        return;
    }
    switch (presentation.format) {
        case Format::text: print(render_findings(results, presentation.show, wants_colour())); break;
        case Format::json: print_json(results); break;
        case Format::sarif: print_sarif(merge_findings(results, presentation.show)); break;
    }
}

}  // namespace

int build_files(const BuildRequest& request, const Presentation& presentation) {
    // Whatever is wrong with the command line is found before the first compile.
    const build::Policy policy{read_layers(request.rule_files), request.options.warnings_as_errors};
    std::vector<Source> sources;
    std::transform(request.files.begin(), request.files.end(), std::back_inserter(sources), Source::from_file);
    const Compilers compilers{request};

    std::vector<BuildResult> results;
    std::set<std::filesystem::path> inputs{request.files.begin(), request.files.end()};
    for (std::size_t i = 0; i < sources.size(); ++i) {
        for (const auto& [name, pipeline] : compilers.for_source(sources[i])) {
            if (request.emit_cuda && !pipeline->compiler().takes_cuda_cpp) {
                throw Error{
                    fmt::format("--emit-cuda needs a CUDA compiler, and {} has none: use --target cuda:sm_90", name)};
            }
            const build::Result result = pipeline->build(sources[i], request.options, policy);
            results.push_back({request.files[i], name, pipeline->compiler().vendor, result.from_cache, result.log});
            inputs.insert(result.headers.begin(), result.headers.end());
            if (request.emit_cuda) {
                print(pipeline->compiled_text(result.recipe, policy));
            }
        }
    }
    if (!request.depfile.empty()) {
        for (const auto& layer : policy.rules) {
            inputs.insert(layer->name);
        }
        write_depfile(request.depfile, inputs);
    }
    present(results, request, presentation);
    const auto failed = [](const BuildResult& result) { return log::has_error(result.log); };
    return std::any_of(results.begin(), results.end(), failed) ? exit_build_failed : exit_fine;
}

}  // namespace winnow::cli
