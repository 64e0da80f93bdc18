#pragma once

// The part of a compile that depends on the source's language.

#include <functional>
#include <string>
#include <vector>

#include "backends/compilation.hpp"
#include "backends/cuda/nvrtc.hpp"

namespace winnow::backend::cuda {

struct Reading {
    Nvrtc::Request request;            // With the language's own options and the raw flags.
    std::vector<std::string> guesses;  // Names of kernels that are probably there.
    /// Adds NVRTC's log to a result, and to its kernels what the source tells of them.
    std::function<void(const std::string& log, Compilation& result)> complete;
};

/// Sets the status of `result` if the job fails before it gets to NVRTC.
Reading read(const Job& job, Compilation& result);

}  // namespace winnow::backend::cuda
