#pragma once

#include <functional>
#include <string>

namespace winnow::os {

struct ChildsEnd {
    std::string written;  // All that it wrote to its descriptor.
    std::string failure;  // "Segmentation fault" or "exit status 1"; empty if `body` returned.
};

/// Runs `body` in a forked copy of this process, which must have one thread, and waits for it. Throws an Error if there
/// can be no such copy.
ChildsEnd run_in_child(const std::function<void(int descriptor)>& body);

}  // namespace winnow::os
