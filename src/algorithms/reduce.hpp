#pragma once

#include <cstddef>

#include <winnow/algorithms.hpp>

#include "algorithms/operand.hpp"
#include "algorithms/target.hpp"

namespace winnow::algorithms {

/// The elements that a reduction takes in one go: on a GPU, four vectors to a work-item.
inline std::size_t tile_size(const Target& target) {
    return target.shape == Shape::gpu ? 4 * target.lanes * target.group : 4096;
}

/// The fewest elements that are worth a work-group. Intel's CPU runtime 2025.1 loses a third of its speed on one tile.
inline std::size_t least_chunk(const Target& target) {
    return tile_size(target) * (target.shape == Shape::gpu ? 1 : 8);
}

Kernel build_reduction(const Target& target, detail::Reduction reduction);

template <class T, detail::Reduction reduction>
class ReducePlan {
public:
    using Element = T;

    explicit ReducePlan(const Target& target) : target_{target}, kernel_{build_reduction(target, reduction)} {}

    [[nodiscard]] bool fits() const { return target_.fits(kernel_); }

    /// One result for each `wanted_chunk` elements, rounded up to a multiple of `least_chunk`.
    /// Only a dot product reads `y`.
    [[nodiscard]] Buffer<T> run(const Queue& queue, const Operand<T>& x, const Operand<T>& y,
                                std::size_t wanted_chunk) const {
        const std::size_t chunk = divide_up(wanted_chunk, least_chunk(target_)) * least_chunk(target_);
        Buffer<T> results = queue.allocate<T>(divide_up(x.count, chunk));
        queue.launch(kernel_, target_.groups(results.size()), x.buffer, x.first, y.buffer, y.first, x.count, chunk,
                     results);
        return results;
    }

private:
    Target target_;
    Kernel kernel_;
};

}  // namespace winnow::algorithms
