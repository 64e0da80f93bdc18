#include "cli/worker.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <winnow/detail/access.hpp>
#include <winnow/error.hpp>

#include "build/archive.hpp"
#include "build/stand_ins.hpp"
#include "os/child.hpp"
#include "os/files.hpp"
#include "runtime/backends.hpp"

namespace winnow::cli {
namespace {

/// What the worker knows of one build so far, or why it has to stop.
struct Report {
    enum class Stage { started, finished, refused } stage = Stage::started;
    Built built{};
    std::string raw{};  // These two stand for the result's log.
    std::vector<Entry> entries{};
    std::string refusal{};
};

}  // namespace
}  // namespace winnow::cli

namespace winnow::build {

template <>
struct Fields<std::pair<std::string, std::string>> {
    static void list(auto& archive, auto& fact) { archive(fact.first, fact.second); }
};

template <>
struct Fields<Note> {
    static void list(auto& archive, auto& note) {
        archive(note.file, note.line, note.column, note.message, note.excerpt);
    }
};

template <>
struct Fields<Entry> {
    static void list(auto& archive, auto& entry) {
        archive(entry.file, entry.line, entry.column, entry.kind, entry.message, entry.excerpt, entry.code, entry.check,
                entry.rule, entry.notes, entry.facts, entry.first_line, entry.last_line);
    }
};

template <>
struct Fields<cli::Report> {
    static void list(auto& archive, auto& report) {
        auto& result = report.built.result;
        archive(report.stage, result.file, result.device, result.vendor, result.from_cache, report.built.headers,
                report.built.cuda, report.raw, report.entries, report.refusal);
    }
};

}  // namespace winnow::build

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

/// The child's side.
struct Worker {
    const BuildRequest& request;
    const build::Policy& policy;
    int parent;

    /// Does the builds from number `first` on.
    void run(const std::vector<Source>& sources, std::size_t first) const {
        try {
            const Compilers compilers{request};
            for (std::size_t i = 0, number = 0; i < sources.size(); ++i) {
                for (const Compilers::Named& compiler : compilers.for_source(sources[i])) {
                    if (number++ >= first) {
                        build_one(request.files[i], sources[i], compiler.name, *compiler.pipeline);
                    }
                }
            }
        } catch (const std::exception& error) {
            send({.stage = Report::Stage::refused, .refusal = error.what()});
        }
    }

    void build_one(const std::string& file, const Source& source, const std::string& device,
                   build::Pipeline& pipeline) const {
        if (request.emit_cuda && !pipeline.compiler().takes_cuda_cpp) {
            throw Error{
                fmt::format("--emit-cuda needs a CUDA compiler, and {} has none: use --target cuda:sm_90", device)};
        }
        Report report{.built = {{file, device, pipeline.compiler().vendor}}};
        send(report);

        const build::Result result = pipeline.build(source, request.options, policy);
        report.built.result.from_cache = result.from_cache;
        report.built.headers.assign(result.headers.begin(), result.headers.end());
        report.built.cuda = request.emit_cuda ? pipeline.compiled_text(result.recipe, policy) : "";
        report.raw = result.log.raw();
        report.entries = result.log.entries();
        send(report);

        build::replace_stand_ins();  // It compiles, and so may crash too.
        report.stage = Report::Stage::finished;
        send(report);
    }

    void send(const Report& report) const { os::write_all(parent, build::Writer{}(report).bytes()); }
};

/// The last may be cut short.
std::vector<Report> read_reports(std::string_view bytes) {
    std::vector<Report> reports;
    try {
        for (build::Reader reader{bytes};;) {
            Report report;
            reader(report);
            reports.push_back(std::move(report));
        }
    } catch (const Error&) {
        return reports;
    }
}

Built conclude(Report report) {
    report.built.result.log = Log{std::move(report.raw), std::move(report.entries)};
    return std::move(report.built);
}

}  // namespace

std::vector<Built> build_each(const BuildRequest& request, const std::vector<Source>& sources,
                              const build::Policy& policy) {
    std::vector<Built> all;
    while (true) {
        const os::ChildsEnd end = os::run_in_child([&](int parent) {
            Worker{request, policy, parent}.run(sources, all.size());
        });
        std::vector<Report> reports = read_reports(end.written);
        for (Report& report : reports) {
            if (report.stage == Report::Stage::refused) {
                throw Error{report.refusal};
            }
            if (report.stage == Report::Stage::finished) {
                all.push_back(conclude(std::move(report)));
            }
        }
        if (end.failure.empty()) {
            return all;
        }
        if (reports.empty() || reports.back().stage != Report::Stage::started) {
            throw Error{fmt::format(
                "a driver crashed outside any build ({}): run `winnow devices` to see whether it starts", end.failure)};
        }
        Report& crashed = reports.back();
        const BuildResult& result = crashed.built.result;
        Entry& entry = crashed.entries.emplace_back();
        entry.kind = Kind::error;
        entry.message = fmt::format("{}'s compiler crashed on '{}' for {} ({})", result.vendor, result.file,
                                    result.device, end.failure);
        all.push_back(conclude(std::move(crashed)));
    }
}

}  // namespace winnow::cli
