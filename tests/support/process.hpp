#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace winnow::test {

struct Finished {
    int status = 0;  // The exit status, or minus the signal.
    std::string out;
    std::string err;
};

/// Another of this build's programs, with this one's environment. Its stdout and stderr are files.
class Process {
public:
    Process(const std::string& program, std::vector<std::string> arguments, const std::string& input = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Returns once it has stopped.
    void stop() const;
    void resume() const;
    void kill() const;
    Finished wait();

private:
    Folder folder_;
    pid_t id_ = 0;
};

}  // namespace winnow::test
