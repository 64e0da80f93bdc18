#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <functional>
#include <optional>
#include <thread>

#include "scenes.hpp"

namespace winnow::test {
namespace {

struct Handles {
    Queue queue;
    Kernel kernel;
    Buffer<int> buffer;
    Pinned<int> pinned;
    Recording recording;
    Event event;
    Mapping<int> mapping;
};

std::optional<Handles> made_before_any_driver;

void outlive(const char* selector) {
    const Device device = Device::select(selector);
    const auto make = [&] {
        const Queue queue{device};
        Handles handles{queue,
                        device.build(Source::opencl(store_text)).kernel("store"),
                        queue.allocate<int>(1),
                        queue.allocate_pinned<int>(1),
                        Recording{device},
                        queue.mark(),
                        queue.map(queue.allocate<int>(1))};
        handles.recording.launch(handles.kernel, {.global = 1}, handles.buffer, 1'000'000);
        queue.replay(handles.recording);
        queue.copy(handles.buffer, handles.pinned);
        return handles;
    };
    static const Handles made_after = make();
    made_before_any_driver = make();
}

struct AtExit {
    std::function<void()> action;

    ~AtExit() {
        if (action) {
            action();
        }
    }
};

/// A static object's destructor ends a mapping, and then works on queues that it destroys at once.
void farewell(const char* selector) {
    const Device device = Device::select(selector);
    const Kernel store = device.build(Source::opencl(store_text)).kernel("store");
    const Queue queue{device};
    const View<int> x = queue.upload(std::vector{0});
    queue.launch(store, {.global = 1}, x, 0);
    const auto mapping = std::make_shared<Mapping<int>>(queue.map(x));
    const int rounds = device.info().vendor == "oclgrind" ? 10'000 : 30'000'000;
    static const AtExit last{[=] {
        (*mapping)[0] = 7;
        *mapping = {};
        const int mapped = queue.download(x)[0];
        Queue{device}.launch(store, {.global = 1}, x, rounds);
        std::printf("%d %d", mapped, queue.download(x)[0]);
    }};
}

AtExit global_object;

/// A global object is older than the drivers, and so outlives them.
void come_late(const char* selector) {
    const Device device = Device::select(selector);
    const Kernel store = device.build(Source::opencl(store_text)).kernel("store");
    const View<int> x = Queue{device}.upload(std::vector{42});
    global_object.action = [=] {
        const Queue queue{device};
        try {
            queue.launch(store, {.global = 1}, x, 0);
        } catch (const Error& error) {
            std::fputs(error.what(), stderr);
        }
        std::printf("%d", queue.download(x)[0]);
    };
}

void build_recursion(const char* selector) {
    try {
        (void)Device::select(selector).build(Source::opencl(
            "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\nkernel void k(global int* x) { *x = f(*x); }"));
    } catch (const BuildError&) {  // OpenCL C has no recursion, and some compilers say so.
    }
}

/// Calls `step` again and again on a thread, and returns once that is well under way.
std::thread keep_busy(const std::function<void(int)>& step, const std::atomic<bool>& stop) {
    const auto steps = std::make_shared<std::atomic<int>>(0);
    std::thread thread{[step, steps, &stop] {
        while (!stop) {
            step((*steps)++);
        }
    }};
    while (*steps < 2) {
        std::this_thread::yield();
    }
    return thread;
}

std::function<void(int)> launcher(const Device& device) {
    const Kernel store = device.build(Source::opencl(store_text)).kernel("store");
    return [store, queue = Queue{device}](int step) {
        queue.launch(store, {.global = 1}, queue.allocate<int>(1), 100);
        if (step % 16 == 0) {
            queue.finish();
        }
    };
}

std::atomic<bool> is_stopping{false};

/// `main` returns while detached threads launch and build.
void desert(const char* selector) {
    const Device device = Device::select(selector);
    keep_busy(
        [=](int step) {
            (void)device.build(Source::opencl(store_text), {.defines = {{"STEP", step}}});
        },
        is_stopping)
        .detach();
    keep_busy(launcher(device), is_stopping).detach();
}

/// A static object's destructor joins a thread that launches.
void join_late(const char* selector) {
    static std::thread worker = keep_busy(launcher(Device::select(selector)), is_stopping);
    static const AtExit joiner{[] {
        is_stopping = true;
        worker.join();
        std::printf("joined");
    }};
}

/// The child tries the handles that it has inherited, and destroys them. The parent goes on.
bool is_forked_child(const char* selector) {
    const Device device = Device::select(selector);
    const Program program = device.build(Source::opencl(store_text));
    const Queue queue{device};
    const Buffer<int> x = queue.allocate<int>(1);
    queue.launch(program.kernel("store"), {.global = 1}, x, 10'000);
    if (::fork() == 0) {
        ::alarm(60);
        const std::function<void()> uses[] = {[&] { (void)queue.download(x); }, [&] { queue.finish(); },
                                              [&] { (void)Queue{device}; },
                                              [&] { (void)device.build(Source::opencl(store_text)); }};
        for (const auto& use : uses) {
            try {
                use();
            } catch (const Error& error) {
                std::printf("%.23s, ", error.what());
            }
        }
        return true;
    }
    int status = 0;
    ::wait(&status);
    std::printf("%d %d", status, run_store(device, program));
    return false;
}

void fork_child(const char* selector) {
    if (is_forked_child(selector)) {
        std::fflush(stdout);
        ::_exit(0);  // Intel's exit handler would wait for threads that are not there.
    }
}

}  // namespace

Scenes lifetime_scenes() {
    return {{"come_late", come_late}, {"recursion", build_recursion}, {"desert", desert},
            {"farewell", farewell},   {"fork", fork_child},           {"join", join_late},
            {"outlive", outlive}};
}

}  // namespace winnow::test
