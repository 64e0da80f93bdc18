#pragma once

// Where the algorithms are tested, and with what data.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>
#include <winnow/winnow.hpp>

#include "algorithms/target.hpp"
#include "support/devices.hpp"

namespace winnow::test {

/// Calls `test` with a queue on each device. Fails if a build, with all warnings on, has anything to report.
template <class Test>
void on_each_queue(Test test) {
    ::setenv("WINNOW_WARNINGS", "all", 1);
    set_reporter([](const Entry&, const std::string& text) {
        BOOST_ERROR("a shipped kernel is not silent:\n" << text);
    });
    for (const Device& device : devices()) {
        run_on(device.info().id + " (" + device.info().vendor + ")", [&] { test(Queue{device}); });
    }
}

/// Gives every device the GPU's shape while it lives.
struct ForcedShape {
    ForcedShape() { algorithms::force_gpu_shape(true); }
    ~ForcedShape() { algorithms::force_gpu_shape(false); }
};

/// As `on_each_queue`, and then in the GPU's shape on each device that would not choose it.
template <class Test>
void in_each_shape(Test test) {
    on_each_queue([&](const Queue& queue) {
        test(queue);
        if (algorithms::shape_for(queue.device()) != algorithms::Shape::gpu) {
            const ForcedShape forced;
            BOOST_TEST_CONTEXT("in the GPU's shape") {
                test(queue);
            }
        }
    });
}

inline void need_fp64(const Queue& queue) {
    if (!queue.device().info().fp64) {
        CHECK_REFUSED(sum(queue, queue.allocate<double>(1)), "cannot compute in double");
        skip("it has no double");
    }
}

/// Whole numbers from -4 to 4, whose sums and products are exact in any order.
template <class T>
std::vector<T> small_numbers(std::size_t count, unsigned seed) {
    std::minstd_rand random{seed};
    std::vector<T> numbers(count);
    for (T& number : numbers) {
        number = static_cast<T>(static_cast<int>(random() % 9) - 4);
    }
    return numbers;
}

/// Numbers between 0 and 1. Being of one sign, they let rounding errors pile up.
template <class T>
std::vector<T> fractions(std::size_t count, unsigned seed) {
    std::minstd_rand random{seed};
    std::vector<T> numbers(count);
    for (T& number : numbers) {
        number = static_cast<T>(random()) / static_cast<T>(std::minstd_rand::max());
    }
    return numbers;
}

/// Reports the first difference alone.
template <class T>
void check_equal(const std::vector<T>& actual, const std::vector<T>& expected) {
    BOOST_REQUIRE_EQUAL(actual.size(), expected.size());
    const auto [found, wanted] = std::ranges::mismatch(actual, expected);
    if (found != actual.end()) {
        BOOST_ERROR("element " << found - actual.begin() << " is " << *found << ", not " << *wanted);
    }
}

}  // namespace winnow::test
