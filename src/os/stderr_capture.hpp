#pragma once

#include <csignal>
#include <mutex>
#include <string>
#include <string_view>

namespace winnow::os {

/// Diverts descriptor 2 into a file while it lives, then passes on what `filter` leaves of it. One capture runs at a
/// time, and one that cannot start does nothing.
///
/// If the process crashes, exits or is told to end meanwhile, all is passed on first. After SIGKILL or `_exit` it is
/// left in the temporary folder as winnow-stderr-*.
class StderrCapture {
public:
    using Filter = std::string (*)(std::string_view captured);

    explicit StderrCapture(Filter filter);
    StderrCapture(const StderrCapture&) = delete;
    StderrCapture& operator=(const StderrCapture&) = delete;
    ~StderrCapture();

private:
    std::unique_lock<std::mutex> turn_;
    Filter filter_;
};

/// Whether `action` is one that a capture installs for its own duration.
bool belongs_to_capture(const struct sigaction& action);

}  // namespace winnow::os
