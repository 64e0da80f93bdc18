#pragma once

#include <filesystem>
#include <set>

namespace winnow::cli {

/// Writes a Make rule, which CMake and Ninja also read as a depfile. Its target is `path` without its extension, so
/// `axpy.checked.d` says when `axpy.checked` is out of date. Throws an Error for a name that Make cannot hold.
void write_depfile(const std::filesystem::path& path, const std::set<std::filesystem::path>& inputs);

}  // namespace winnow::cli
