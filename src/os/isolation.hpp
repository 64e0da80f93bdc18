#pragma once

#include <functional>
#include <optional>
#include <string>

namespace winnow::os {

struct Isolated {
    std::optional<std::string> value;  // What the body returned,
    std::string error;                 // or the message of what it threw,
    std::string crash;                 // or how the process ended: "Segmentation fault".
    std::string printed;               // Its stdout and stderr, as one.
};

/// Runs `body` in a forked copy of this process, which must have one thread. Its working and temporary folder is a new
/// one, which is removed however the body ends. Throws an Error if there can be no such process or folder.
Isolated run_isolated(const std::function<std::string()>& body);

}  // namespace winnow::os
