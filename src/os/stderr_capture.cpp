#include "os/stderr_capture.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::os {
namespace {

/// Those of a crash, and those with which a user or a scheduler ends a job.
constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL,  SIGABRT, SIGTRAP, SIGTERM,
                                   SIGINT,  SIGHUP, SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2};

/// The capture in progress, as plain data that a signal handler may use.
struct Diversion {
    std::atomic<pid_t> process{0};     // Whoever swaps this for 0 ends the capture,
    std::atomic<pid_t> unfinished{0};  // and then clears this.
    int file = -1;
    int original = -1;
    off_t passed_on = 0;
    std::array<char, PATH_MAX> path{};
    std::array<struct sigaction, fatal_signals.size()> handlers{};
};

std::mutex one_at_a_time;
Diversion diversion;

/// False if the capture has ended, or belongs to the parent of this forked process.
bool claim_end() {
    pid_t self = ::getpid();
    return diversion.process.compare_exchange_strong(self, 0);
}

template <class Consumer>
void read_rest(const Consumer& consume) {
    std::array<char, 1024> chunk{};
    for (ssize_t count = 0; (count = ::pread(diversion.file, chunk.data(), chunk.size(), diversion.passed_on)) > 0;) {
        diversion.passed_on += count;
        consume(std::string_view{chunk.data(), static_cast<std::size_t>(count)});
    }
}

/// Restores descriptor 2 and passes on what is left, unfiltered. Safe in a signal handler.
void end_diversion() {
    ::dup2(diversion.original, STDERR_FILENO);
    read_rest([](std::string_view text) { write_all(STDERR_FILENO, text); });
    ::unlink(diversion.path.data());
    ::close(diversion.file);
    ::close(diversion.original);
    diversion.unfinished = 0;
}

/// If another thread is at it, this gives that one a second.
void end_early() {
    if (claim_end()) {
        end_diversion();
    }
    for (int i = 0; i < 1000 && diversion.unfinished == ::getpid(); ++i) {
        ::poll(nullptr, 0, 1);
    }
}

sigset_t fatal_set() {
    sigset_t set;
    ::sigemptyset(&set);
    for (const int signal : fatal_signals) {
        ::sigaddset(&set, signal);
    }
    return set;
}

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/);

void restore_handlers() {
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
        struct sigaction now {};
        ::sigaction(fatal_signals[i], nullptr, &now);
        if (belongs_to_capture(now)) {
            ::sigaction(fatal_signals[i], &diversion.handlers[i], nullptr);
        }
    }
}

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
    const int interrupted_errno = errno;
    end_early();
    restore_handlers();
    // A faulting instruction runs again and meets the old handler. Anything else must be sent again.
    if (info->si_code <= 0 || (signal != SIGSEGV && signal != SIGBUS && signal != SIGILL)) {
        std::raise(signal);
    }
    errno = interrupted_errno;
}

void watch_for_crashes() {
    [[maybe_unused]] static const int registered = std::atexit(end_early);
    struct sigaction action {};
    action.sa_sigaction = on_fatal_signal;
    action.sa_mask = fatal_set();
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
        struct sigaction& before = diversion.handlers[i];
        ::sigaction(fatal_signals[i], nullptr, &before);
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | (before.sa_flags & SA_RESTART);
        if (before.sa_handler != SIG_IGN) {
            ::sigaction(fatal_signals[i], &action, nullptr);
        }
    }
}

void start_diversion() {
    diversion.original = ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (diversion.original < 0) {
        return;
    }
    std::snprintf(diversion.path.data(), diversion.path.size(), "%s/winnow-stderr-XXXXXX",
                  variable("TMPDIR").value_or(P_tmpdir).c_str());
    diversion.file = ::mkostemp(diversion.path.data(), O_APPEND | O_CLOEXEC);
    if (diversion.file < 0) {
        ::close(diversion.original);
        return;
    }
    diversion.passed_on = 0;
    diversion.process = diversion.unfinished = ::getpid();
    watch_for_crashes();
    ::dup2(diversion.file, STDERR_FILENO);
}

}  // namespace

bool belongs_to_capture(const struct sigaction& action) {
    return action.sa_sigaction == on_fatal_signal;
}

StderrCapture::StderrCapture(Filter filter) : turn_{one_at_a_time}, filter_{filter} {
    start_diversion();
}

StderrCapture::~StderrCapture() {
    const sigset_t fatal = fatal_set();
    sigset_t mask;
    ::pthread_sigmask(SIG_BLOCK, &fatal, &mask);  // A handler on this thread could not wait for it.
    ::flockfile(stderr);                          // Holds other threads' writes back until the earlier ones are out.
    if (claim_end()) {
        std::string captured;
        read_rest([&](std::string_view text) { captured += text; });
        write_all(diversion.original, captured.empty() ? captured : filter_(captured));
        end_diversion();
    }
    ::funlockfile(stderr);
    restore_handlers();
    ::pthread_sigmask(SIG_SETMASK, &mask, nullptr);
}

}  // namespace winnow::os
