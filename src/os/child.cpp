#include "os/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <limits>
#include <system_error>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "os/files.hpp"

namespace winnow::os {
namespace {

/// Not 0, with which a driver too might exit.
constexpr int body_returned = 86;

void require(bool succeeded) {
    if (!succeeded) {
        throw Error{fmt::format("cannot start a process: {}", std::generic_category().message(errno))};
    }
}

[[noreturn]] void be_child(const std::function<void(int)>& body, int descriptor) noexcept {
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    body(descriptor);
    std::fflush(nullptr);
    ::_exit(body_returned);
}

}  // namespace

ChildsEnd run_in_child(const std::function<void(int)>& body) {
    std::array<int, 2> ends{};
    require(::pipe2(ends.data(), O_CLOEXEC) == 0);
    const Descriptor from_child{ends[0]};
    Descriptor to_parent{ends[1]};
    std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, there is no status to wait for.
    std::fflush(nullptr);
    const pid_t child = ::fork();
    require(child >= 0);
    if (child == 0) {
        be_child(body, to_parent.number());
    }
    to_parent = Descriptor{};

    ChildsEnd end{read_all(from_child.number(), "a child's output", std::numeric_limits<std::size_t>::max() / 2), {}};
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) {
        end.failure = ::strsignal(WTERMSIG(status));
    } else if (WEXITSTATUS(status) != body_returned) {
        end.failure = fmt::format("exit status {}", WEXITSTATUS(status));
    }
    return end;
}

void attempt_apart(const std::function<void()>& body) noexcept {
    constexpr unsigned most_seconds = 180;
    const pid_t child = ::fork();
    if (child == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        const rlimit no_core{};
        ::setrlimit(RLIMIT_CORE, &no_core);
        for (int number = 1; number < NSIG; ++number) {
            std::signal(number, SIG_DFL);  // The application's handlers would speak for the wrong process.
        }
        sigset_t none;
        ::sigemptyset(&none);
        ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
        ::alarm(most_seconds);
        const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
        ::dup2(nowhere, STDOUT_FILENO);
        ::dup2(nowhere, STDERR_FILENO);
        body();
        ::_exit(0);
    }
    while (child > 0 && ::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::error_code become(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    ::execvp(arguments.front(), arguments.data());
    return {errno, std::generic_category()};
}

}  // namespace winnow::os
