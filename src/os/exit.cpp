#include "os/exit.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace winnow::os {
namespace {

std::atomic<bool> has_begun{false};
std::atomic<void (*)()> last_function{nullptr};
std::atomic<pid_t> last_function_owner{0};

void begin_exit() {
    // A forked child has the parent's objects, and none of the drivers' threads.
    if (auto* function = last_function.exchange(nullptr); function != nullptr && last_function_owner == ::getpid()) {
        function();
    }
    has_begun = true;
}

/// `exit` destroys the calling thread's thread-local objects before it runs any handler, however late that was added.
struct ExitWatch {
    ~ExitWatch() { begin_exit(); }
};

[[maybe_unused]] const bool watching = [] {
    const bool on_main_thread = ::syscall(SYS_gettid) == ::getpid();  // gettid() came with glibc 2.30.
    if (on_main_thread) {
        thread_local const ExitWatch watch;
    }
    return on_main_thread;
}();

}  // namespace

bool exiting() {
    return has_begun.load(std::memory_order_relaxed);
}

void before_exit(void (*function)()) {
    last_function_owner = ::getpid();
    last_function = function;
    [[maybe_unused]] static const int for_exits_from_other_threads = std::atexit(begin_exit);
}

void abandon(const void* object) {
    struct Abandoned {
        std::mutex mutex;
        std::vector<const void*> objects;
    };
    auto& abandoned = immortal<Abandoned>();
    const std::lock_guard lock{abandoned.mutex};
    abandoned.objects.push_back(object);
}

}  // namespace winnow::os
