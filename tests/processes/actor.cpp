// An application that plays one scene, for the tests of what shows only from outside a process.
//
// Usage: actor SCENE SELECTOR

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <thread>

#include "scenes.hpp"

namespace {

using namespace winnow;
using namespace winnow::test;

void clean(const char* selector) {
    const Device device = Device::select(selector);
    run_store(device, device.build(Source::opencl(store_text), {.warnings = Warnings::all}));
}

void warn(const char* selector) {
    const Source source =
        Source::opencl("typedef int T;\n__kernel void k(__global T* x) {\n    int spare;\n}", "warn.cl");
    for (int i = 0; i < 2; ++i) {
        (void)Device::select(selector).build(source, {.warnings = Warnings::all});
    }
}

void fail(const char* selector) {
    try {
        (void)Device::select(selector).build(Source::opencl("__kernel void k() { missing(); }"));
    } catch (const BuildError&) {
        std::puts("caught");
    }
}

void build_once(const char* selector) {
    const Device device = Device::select(selector);
    const Program program = device.build(Source::opencl(store_text));
    std::printf("%s %d\n", program.from_cache() ? "cached" : "compiled", run_store(device, program));
}

/// Another thread logs all the while that the compiler counts a warning, and the errors of winnow's question on `T`.
void chatter(const char* selector) {
    const Device device = Device::select(selector);
    set_reporter([](const Entry&, const std::string&) {});
    std::atomic<bool> done = false;
    std::thread writer{[&] {
        int count = 0;
        for (; !done; std::this_thread::sleep_for(std::chrono::microseconds{5})) {
            std::fprintf(stderr, "line %d\n", count++);
        }
        std::printf("%d", count);
    }};
    for (int i = 0; i < 3; ++i) {
        (void)device.build(Source::opencl("typedef int T;\n__kernel void k(__global T* x) { *x = I / 0; }"),
                           {.defines = {{"I", i}}});
    }
    done = true;
    writer.join();
}

void compile_for_ever(const char* selector) {
    for (int i = 0;; ++i) {
        (void)Device::select(selector).build(Source::opencl(store_text), {.defines = {{"I", i}}});
    }
}

/// It is told to end in the midst of compiling.
void interrupted(const char* selector) {
    const Queue queue{Device::select(selector)};
    if (queue.device().info().backend == "cuda") {
        clean(selector);  // In its first compile NVRTC answers the signal itself, with exit(4).
    }
    std::thread{[] {
        std::this_thread::sleep_for(std::chrono::milliseconds{30});
        std::fputs("last words\n", stderr);
        ::kill(::getpid(), SIGTERM);
    }}.detach();
    compile_for_ever(selector);
}

void print(const char* selector) {
    const Device device = Device::select(selector);
    const Source source = Source::variants(
        Source::opencl(R"(__kernel void say(int n) { printf("%s %d\n", "device", n); })"),
        Source::cuda(R"(template <class T> __global__ void say(T n) { printf("%s %d\n", "device", n); })"));
    const Program program = device.build(source, {.kernels = {"say<int>"}});
    const Queue queue{device};
    std::ios::sync_with_stdio(false);
    for (int i = 0; i < 2; ++i) {
        if (i == 0) {
            std::printf("host 0\n");
        } else {
            std::cout << "host 1\n";
        }
        queue.launch(program.kernel(program.kernel_names()[0]), {.global = 1, .local = 1}, i);
        queue.finish();
    }
    std::_Exit(0);  // Flushes nothing.
}

volatile std::sig_atomic_t was_warned = 0;

void signals(const char* selector) {
    std::signal(SIGUSR1, [](int) { was_warned = 1; });
    const auto on_abort = [](int) {};
    std::signal(SIGABRT, on_abort);
    (void)devices();
    clean(selector);
    std::raise(SIGUSR1);
    std::printf("%d %d", was_warned, static_cast<int>(std::signal(SIGABRT, SIG_DFL) == +on_abort));
}

void fault(const char* selector) {
    const Device device = Device::select(selector);
    const Queue queue{device};
    const Program program =
        device.build(Source::opencl("__kernel void wild(__global int* x, long far) { x[far] = 1; }"));
    queue.launch(program.kernel("wild"), {.global = 1}, queue.allocate<int>(1), 1LL << 40);
    queue.finish();
}

long resident_kib() {
    long pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> pages;
    return pages * 4;
}

/// Prints by how many KiB the second half of a million launches and a thousand builds grew the process.
void endure(const char* selector) {
    const Device device = Device::select(selector);
    const Queue queue{device};
    long halfway = 0;
    for (int round = 0; round < 1000; ++round) {
        const Kernel kernel = device.load(device.build(Source::opencl(store_text)).save()).kernel("store");
        const Buffer<int> x = queue.allocate<int>(1 + round);
        for (int i = 0; i < 1000; ++i) {
            queue.launch(kernel, {.global = 1}, x, i % 2);
        }
        queue.mark().wait();
        halfway = round == 499 ? resident_kib() : halfway;
    }
    std::printf("%ld", resident_kib() - halfway);
}

}  // namespace

int main(int /*argc*/, char** argv) try {
    Scenes scenes{{"build", build_once}, {"chatter", chatter}, {"clean", clean}, {"compile", compile_for_ever},
                  {"endure", endure},    {"fail", fail},       {"fault", fault}, {"interrupted", interrupted},
                  {"print", print},      {"signals", signals}, {"warn", warn}};
    scenes.merge(lifetime_scenes());
    scenes.at(argv[1])(argv[2]);
} catch (const winnow::Error& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
