// Cold and cached builds beside the raw API and Boost.Compute, in milliseconds.
//
// A cached build matters in a new process, so each phase runs in one, and this process never loads a driver. In a phase
// the contestants take turns over different programs, and the counters are medians.

#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <map>
#include <optional>
#include <random>
#include <sstream>

#include <benchmark/benchmark.h>

#include "raw/boost_compute.hpp"
#include "raw/raw.hpp"
#include "raw/timing.hpp"

namespace winnow::bench {
namespace {

namespace fs = std::filesystem;

/// What is built: `count` programs that are all like `variant`.
struct Workload {
    const char* name;
    Variant variant;
    long count;
};

constexpr Workload workloads[] = {{"1_kernel", {}, 9},
                                  {"typedef", {.has_typedef = true}, 9},
                                  {"20_kernels", {.kernels = 20}, 5},
                                  {"500_kernels", {.kernels = 500}, 1}};

std::string read(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

/// What `body` writes, from a process of its own whose home is `folder`, so that every cache starts empty.
std::string in_new_process(const fs::path& folder, const std::function<void(std::ostream&)>& body) {
    if (::fork() == 0) {
        ::setenv("HOME", folder.c_str(), 1);
        ::setenv("XDG_CACHE_HOME", folder.c_str(), 1);
        ::setenv("WINNOW_CACHE_DIR", (folder / "winnow").c_str(), 1);
        std::ofstream out{folder / "output"};
        body(out);
        out.close();
        std::exit(0);
    }
    int status = 0;
    ::wait(&status);
    require_success(status);
    return read(folder / "output");
}

class Phase {
public:
    Phase(const std::string& id, const Workload& workload, fs::path folder, bool is_cold)
        : device_{Device::select(id)}, workload_{workload}, folder_{std::move(folder)}, is_cold_{is_cold} {}

    void run(std::ostream& out) {
        take_raw_turn({});  // The driver's own start is nobody's cost.
        times_.clear();
        for (long i = 1; i <= workload_.count; ++i) {
            take_raw_turn(next_variant());
            take_winnow_turn(next_variant());
            if (device_.info().backend == "opencl") {
                std::function<void()> launch;
                time(
                    "boost", [&] { launch = build_with_boost_compute(queue_, opencl_text(next_variant()), x_, y_); },
                    [&] { launch(); });
            }
        }
        require_success(queue_.download(y_) == std::vector<float>(items, launches_) ? 0 : 1);
        for (const auto& [name, times] : times_) {
            out << name << ' ' << median(times) * 1e3 << '\n';
        }
        if (!is_cold_) {
            out << "winnow_first " << times_["winnow"].front() * 1e3 << '\n';
        }
    }

private:
    Variant next_variant() {
        Variant variant = workload_.variant;
        variant.number = ++variants_;
        return variant;
    }

    /// A cold build is timed alone and with its first finished launch, and a cached one with that launch.
    void time(const std::string& name, const std::function<void()>& build, const std::function<void()>& launch) {
        const double building = seconds_of(build);
        const double total = building + seconds_of(launch);
        times_[name].push_back(is_cold_ ? building : total);
        if (is_cold_) {
            times_[name + "_launched"].push_back(total);
        }
        ++launches_;
    }

    void take_raw_turn(const Variant& variant) {
        const fs::path file = folder_ / ("raw" + std::to_string(variant.number));
        const auto build = [&] { is_cold_ ? raw_->compile(variant) : raw_->load(read(file)); };
        time("raw", build, [&] {
            raw_->launch(1);
            raw_->finish();
        });
        if (is_cold_) {
            std::ofstream{file, std::ios::binary} << raw_->binary();
        }
    }

    void take_winnow_turn(const Variant& variant) {
        const Source source =
            device_.info().backend == "cuda" ? Source::cuda(cuda_text(variant)) : Source::opencl(opencl_text(variant));
        std::optional<Kernel> kernel;
        const auto build = [&] {
            const Program program = device_.build(source);
            require_success(program.from_cache() == is_cold_ ? 1 : 0);
            kernel = program.kernel("step_y");
        };
        time("winnow", build, [&] {
            queue_.launch(*kernel, {.global = items, .local = items}, 1.0F, x_, y_, items);
            queue_.finish();
        });
    }

    Device device_;
    const Workload& workload_;
    fs::path folder_;
    bool is_cold_;
    Queue queue_{device_};
    Buffer<float> x_ = queue_.upload(std::vector<float>(items, 1));
    Buffer<float> y_ = queue_.upload(std::vector<float>(items, 0));
    std::unique_ptr<Raw> raw_ = Raw::make(queue_, x_, y_);
    std::map<std::string, std::vector<double>> times_;
    float launches_ = 0;
    long variants_ = 0;
};

void add_entries(const fs::path& cache, int count) {
    const fs::path folder = fs::directory_iterator {
        cache
        } -> path();
    for (int i = 0; i < count; ++i) {
        std::ostringstream name;
        name << std::setw(32) << std::setfill('0') << i << ".bin";
        std::ofstream{folder / name.str()} << "an entry";
    }
}

void builds(benchmark::State& state, const std::string& id, const Workload& workload, const fs::path& root) {
    for (auto iteration : state) {
        const fs::path folder = root / "run";
        fs::remove_all(folder);
        fs::create_directory(folder);
        for (const std::string phase : {"cold", "cached", "crowded"}) {
            if (phase == "crowded") {
                add_entries(folder / "winnow", 10'000);
            }
            std::istringstream lines{in_new_process(folder, [&](std::ostream& out) {
                Phase{id, workload, folder, phase == "cold"}.run(out);
            })};
            std::string name;
            for (double milliseconds = 0; lines >> name >> milliseconds;) {
                state.counters[name.insert(0, phase + '_')] = milliseconds;
            }
        }
    }
}

}  // namespace
}  // namespace winnow::bench

int main(int argc, char** argv) {
    using namespace winnow::bench;
    benchmark::Initialize(&argc, argv);
    const fs::path root = fs::temp_directory_path() / ("winnow-bench-" + std::to_string(std::random_device{}()));
    fs::create_directory(root);
    std::istringstream devices{in_new_process(root, [](std::ostream& out) {
        for (const winnow::Device& device : winnow::devices()) {
            out << device.info().id << ' ' << device.info().vendor << '\n';
        }
    })};
    for (std::string id, vendor; devices >> id >> vendor;) {
        for (const Workload& workload : workloads) {
            benchmark::RegisterBenchmark(("builds/" + vendor + '/' + workload.name).c_str(), builds, id, workload, root)
                ->Iterations(1)
                ->UseRealTime()
                ->Unit(benchmark::kSecond);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
    fs::remove_all(root);
}
