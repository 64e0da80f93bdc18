#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <winnow/log.hpp>

namespace winnow::log {

/// Gives the fact `kernel` to remarks whose kernel is named in another line. Compilers do that in two ways:
///
/// - ptxas and AMD's back end name a function, and the figures in the next lines are that function's.
/// - Intel's CPU compiler gives the `vector_width` of each kernel with no name, and later lists the names and widths in
///   the same order.
///
/// One object serves one group of such lines. A remark that might be about several kernels gets no name.
class KernelNames {
public:
    /// The group is what will be appended to `entries`.
    explicit KernelNames(std::vector<Entry>& entries) : entries_{entries}, first_{entries.size()} {}

    /// Call it for each entry of the group, while that has its facts and still the kind that its grammar gave it.
    void note_last();
    /// Whether the next entry may belong to the group.
    [[nodiscard]] bool wants_more() const;
    void finish();

private:
    std::vector<Entry>& entries_;
    std::size_t first_;
    std::vector<std::size_t> unnamed_;  ///< The entries with a width and no name,
    std::vector<std::size_t> listed_;   ///< and those after them with both.
    bool is_open_ = false;
};

/// The name that `KernelNames` gave to an entry, or nothing.
std::string_view borrowed_kernel(const Entry& entry);

}  // namespace winnow::log
