#pragma once

#include <functional>
#include <string>
#include <system_error>
#include <vector>

namespace winnow::os {

struct ChildsEnd {
    std::string written;  // All that it wrote to its descriptor.
    std::string failure;  // "Segmentation fault" or "exit status 1"; empty if `body` returned.
};

/// Runs `body` in a forked copy of this process, which must have one thread, and waits for it. Throws an Error if there
/// can be no such copy.
ChildsEnd run_in_child(const std::function<void(int descriptor)>& body);

/// Runs `body` in a forked copy of this process, and waits for it for some minutes at most. Neither what it prints nor
/// its crash reaches anyone. Other threads are not copied, so `body` must need none of their locks.
void attempt_apart(const std::function<void()>& body) noexcept;

/// Replaces this process by a program on the PATH, with its arguments. Returns why that failed.
std::error_code become(std::vector<std::string> command);

}  // namespace winnow::os
