#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "os/stderr_capture.hpp"

namespace winnow::log {

/// What reached stderr during a compile, without Clang's "1 warning generated.". Clang writes that in pieces, between
/// which the lines of the application's other threads may have landed. Those come out whole.
std::string without_diagnostic_counts(std::string_view text);

/// Keeps those counts off stderr while it lives, unless WINNOW_CAPTURE_STDERR is off.
class CountsHidden {
public:
    explicit CountsHidden(bool compiler_writes_them);

private:
    std::optional<os::StderrCapture> capture_;
};

}  // namespace winnow::log
