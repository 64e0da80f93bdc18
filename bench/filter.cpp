// The log filter: its throughput, and what it adds to a build.

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <random>
#include <string>
#include <string_view>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "log/filter.hpp"

namespace {

using winnow::log::filter;
using winnow::log::RuleSet;

/// The log of one build. {0} is a name and {1} a number, so that no two builds in a large log are alike.
struct Sample {
    std::string_view vendor;
    std::string_view text;
};

constexpr Sample intel{"intel-cpu", R"(Compilation started
1:{1}:9: warning: unused variable '{0}'
 {1} |     int {0};
      |         ^~~~~
Compilation done
Linking started
Linking done
Device build started
Options used by backend compiler: -cl-std=CL1.2 -cl-kernel-arg-info -DN={1}
Device build done
Kernel "{0}" was successfully vectorized (8)
Done.
)"};

constexpr Sample pocl{"pocl", R"(warning: /var/cache/pocl/tempfile_Ab3dEf.cl:{1}:9: unused variable '{0}'
warning: /var/cache/pocl/tempfile_Ab3dEf.cl:{1}:12: implicit conversion turns floating-point number into integer: 'float' to 'int'
)"};

constexpr Sample nvidia{"nvidia-opencl", R"(<kernel>:{1}:9: warning: unused variable '{0}'
    int {0};
        ^
(): Warning: Function {0} is a kernel, so overriding noinline attribute. The function may be inlined when called.
)"};

constexpr Sample nvrtc{"nvrtc", R"(axpy.cu({1}): warning #177-D: variable "{0}" was declared but never referenced
      int {0};
          ^

Remark: The warnings can be suppressed with "-diag-suppress <warning-number>"

ptxas info    : Compiling entry function '{0}' for 'sm_90'
ptxas info    : Function properties for {0}
ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 18 registers, used 0 barriers
)"};

std::string make_log(const Sample& sample, std::size_t size) {
    std::mt19937 random{1};
    std::string log;
    while (log.size() < size) {
        log += fmt::format(fmt::runtime(sample.text), fmt::format("name_{:x}", random()), 1000 + random() % 9000);
    }
    return log;
}

bool is_understood(const winnow::Log& log) {
    bool has_warning = false;
    for (const winnow::Entry& entry : log.entries()) {
        if (entry.kind == winnow::Kind::unknown) {
            return false;
        }
        has_warning = has_warning || entry.check == "unused-variable";
    }
    return has_warning;
}

/// The CPU time of loading the rules and filtering, in a process that has done neither. These run first, while this one
/// has not.
void first_log(benchmark::State& state, const Sample& sample) {
    const std::string raw = make_log(sample, 1);
    for ([[maybe_unused]] auto _ : state) {
        std::array<int, 2> channel{};
        double seconds = 0;
        const pid_t child = ::pipe(channel.data()) == 0 ? ::fork() : -1;
        if (child == 0) {
            const std::clock_t start = std::clock();
            const winnow::Log log =
                filter(raw, RuleSet{sample.vendor, "", {}}, {.succeeded = true, .is_from_driver = true});
            seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            ::_exit(is_understood(log) && ::write(channel[1], &seconds, sizeof seconds) > 0 ? 0 : 1);
        }
        ::close(channel[1]);
        const bool timed = child > 0 && ::read(channel[0], &seconds, sizeof seconds) > 0;
        ::close(channel[0]);
        ::waitpid(child, nullptr, 0);
        if (!timed) {
            state.SkipWithError("the log was not filtered as expected");
            break;
        }
        state.SetIterationTime(seconds);
    }
}

void filter_log(benchmark::State& state, const Sample& sample, std::size_t size, bool every_vendor) {
    const std::string raw = make_log(sample, size);
    const auto run = [&] {
        return filter(raw, RuleSet{every_vendor ? "" : sample.vendor, "", {}},
                      {.succeeded = true, .is_from_driver = true});
    };
    if (!is_understood(run())) {
        state.SkipWithError("the log was not filtered as expected");
    }
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(run());
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(raw.size()));
}

}  // namespace

int main(int argc, char** argv) {
    const std::array samples = {intel, pocl, nvidia, nvrtc};
    const auto name = [](std::string_view what, const Sample& sample) {
        return fmt::format("filter/{}/{}", what, sample.vendor);
    };
    for (const Sample& sample : samples) {
        benchmark::RegisterBenchmark(name("first_log", sample).c_str(), first_log, sample)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
    }
    constexpr std::size_t large = std::size_t{32} << 20U;
    for (const Sample& sample : samples) {
        benchmark::RegisterBenchmark(name("next_log", sample).c_str(), filter_log, sample, 1, false)
            ->Unit(benchmark::kMicrosecond);
        benchmark::RegisterBenchmark(name("32MiB", sample).c_str(), filter_log, sample, large, false)
            ->Unit(benchmark::kMillisecond);
        benchmark::RegisterBenchmark(name("32MiB_all_rules", sample).c_str(), filter_log, sample, large, true)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
