#pragma once

// An OpenCL 1.2 driver for tests, which the real ICD loader loads. By default it presents a Xeon Phi and replays that
// card's build logs. It compiles nothing: every program has the one kernel
//
//     kernel void scale(global float* x, float factor) { x[get_global_id(0)] *= factor; }
//
// which runs on the host. A test links this library too, and so steers the very copy that the loader opens.

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#define WINNOW_ICD_API __attribute__((visibility("default")))

namespace winnow::icd {

struct Answer {
    int status = 0;
    std::string log{};
};

/// What the driver is to do.
struct Script {
    std::string platform = "Intel(R) OpenCL";
    std::string driver_version = "1.2";
    unsigned devices = 1;  ///< One or two, alike in every way.
    std::size_t memory = std::size_t{64} << 20U;

    std::function<Answer(const std::string& source)> compile = [](const std::string&) {
        return Answer{0,
                      "Compilation started\nCompilation done\nLinking started\nLinking done\nBuild started\n"
                      "Kernel <scale> was successfully vectorized\nDone."};
    };
    std::function<Answer()> build_binary = [] {
        return Answer{
            0, "Linking started\nLinking done\nBuild started\nKernel <scale> was successfully vectorized\nDone."};
    };
    bool refuses_binaries = false;

    /// The call that fails, counting from 1 all but retains and releases, and its status.
    std::size_t failing_call = 0;
    int failure = 0;
    /// If it is negative, commands are enqueued, do nothing, and tell this status to their events alone.
    int silent_failure = 0;
};

/// What the driver has seen.
struct Record {
    std::size_t calls = 0;
    std::string failed_call;
    std::size_t compiles = 0;
    std::size_t binary_builds = 0;
    std::size_t memory_used = 0;
    /// Commands that OpenCL leaves undefined: on an object that overlaps one which another queue may still be using.
    std::size_t conflicts = 0;
    std::map<std::string, int> live;  ///< Objects by type: "context", "queue", "buffer", "program", "kernel", "event".
};

WINNOW_ICD_API Script& script();
WINNOW_ICD_API Record& record();

}  // namespace winnow::icd
