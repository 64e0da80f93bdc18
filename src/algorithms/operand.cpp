#include "algorithms/operand.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <winnow/error.hpp>

namespace winnow::algorithms {

void check_has_memory(std::string_view algorithm, std::string_view name, detail::Array array) {
    if (!array.part.allocation) {
        throw Error{fmt::format("{}: {} holds no memory, as it was moved from or never given any", algorithm, name)};
    }
}

void check_inputs(std::string_view algorithm, detail::Array x, detail::Array y) {
    check_has_memory(algorithm, "x", x);
    check_has_memory(algorithm, "y", y);
    if (x.part.size != y.part.size) {
        throw Error{fmt::format("{}: x has {} elements and y has {}: take a part of the longer with view(first, count)",
                                algorithm, x.part.size / x.type.size, y.part.size / y.type.size)};
    }
}

void check_input_and_output(std::string_view algorithm, detail::Array x, detail::Array y) {
    check_inputs(algorithm, x, y);
    const std::size_t distance = std::max(x.part.offset, y.part.offset) - std::min(x.part.offset, y.part.offset);
    if (x.part.allocation == y.part.allocation && distance != 0 && distance < x.part.size) {
        throw Error{
            fmt::format("{}: x and y share {} of their {} elements: pass one view for both, or two that are apart",
                        algorithm, (x.part.size - distance) / x.type.size, x.part.size / x.type.size)};
    }
}

}  // namespace winnow::algorithms
