#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace winnow::test {

Process::Process(const std::string& program, std::vector<std::string> arguments, const std::string& input) {
    arguments.insert(arguments.begin(), std::filesystem::canonical("/proc/self/exe").parent_path() / program);
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, folder_.write("in", input).c_str(), O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("out", "").c_str(), O_WRONLY | O_APPEND, 0);
    ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("err", "").c_str(), O_WRONLY | O_APPEND, 0);
    const int error = ::posix_spawn(&id_, pointers[0], &files, nullptr, pointers.data(), environ);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::system_error{error, std::generic_category(), arguments[0]};
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill();
        ::waitpid(id_, nullptr, 0);
    }
}

void Process::stop() const {
    ::kill(id_, SIGSTOP);
    siginfo_t ignored{};
    ::waitid(P_PID, static_cast<id_t>(id_), &ignored, WSTOPPED | WEXITED | WNOWAIT);
}

void Process::resume() const {
    ::kill(id_, SIGCONT);
}

void Process::kill() const {
    ::kill(id_, SIGKILL);
}

Finished Process::wait() {
    int status = 0;
    ::waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), read(folder_.path() / "out"),
            read(folder_.path() / "err")};
}

}  // namespace winnow::test
