#include "os/signals.hpp"

#include <array>
#include <csignal>
#include <mutex>

#include "os/exit.hpp"
#include "os/stderr_capture.hpp"

namespace winnow::os {
namespace {

/// The keepers that overlap share one record, as a later one might find a driver's handlers in place.
struct Kept {
    std::mutex mutex;
    int keepers = 0;
    std::array<struct sigaction, SIGSYS + 1> handlers{};
};

}  // namespace

SignalKeeper::SignalKeeper() {
    auto& kept = immortal<Kept>();
    const std::lock_guard lock{kept.mutex};
    if (kept.keepers++ == 0) {
        for (unsigned signal = 1; signal < kept.handlers.size(); ++signal) {
            ::sigaction(static_cast<int>(signal), nullptr, &kept.handlers[signal]);
        }
    }
}

SignalKeeper::~SignalKeeper() {
    auto& kept = immortal<Kept>();
    const std::lock_guard lock{kept.mutex};
    --kept.keepers;
    for (unsigned signal = 1; signal < kept.handlers.size(); ++signal) {
        const struct sigaction& before = kept.handlers[signal];
        struct sigaction now {};
        ::sigaction(static_cast<int>(signal), nullptr, &now);
        const bool is_another_threads = belongs_to_capture(now) || belongs_to_capture(before);
        // A function may be back without its flags and mask. To ignore a signal anew would discard a pending one.
        const bool is_function = before.sa_handler != SIG_DFL && before.sa_handler != SIG_IGN;
        if (signal != SIGFPE && !is_another_threads && (is_function || now.sa_handler != before.sa_handler)) {
            ::sigaction(static_cast<int>(signal), &before, nullptr);
        }
    }
}

}  // namespace winnow::os
