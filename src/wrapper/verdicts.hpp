#pragma once

// What the rules make of a program's builds. Nothing here throws, and where there is no verdict the application gets
// the driver's own answer.

#include <optional>
#include <string>

#include "backends/opencl/foreign_build.hpp"

namespace winnow::wrapper {

struct Verdict {
    std::string log;
    bool is_refused = false;  // The driver built the program, and a rule fails it.
};

/// Judges a build that has just ended, and reports what it shows.
std::optional<Verdict> judge(cl_program program, cl_device_id device,
                             const backend::opencl::EmbeddedHeaders& headers) noexcept;

/// The same, unless that build has been judged.
std::optional<Verdict> verdict_on(cl_program program, cl_device_id device) noexcept;

bool has_refused_any() noexcept;

}  // namespace winnow::wrapper
