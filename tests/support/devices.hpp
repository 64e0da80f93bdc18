#pragma once

#include <string_view>

#include <winnow/winnow.hpp>

#include "support/checks.hpp"

namespace winnow::test {

/// Skips a test, and says so, unless a device of `backend` is present. An empty one is any.
inline auto needs_device(std::string_view backend = {}) {
    return boost::unit_test::precondition([backend](boost::unit_test::test_unit_id) {
        boost::test_tools::assertion_result found{false};
        for (const Device& device : devices()) {
            found = found || backend.empty() || device.info().backend == backend;
        }
        found.message() << "there is no " << backend << " device";
        return found;
    });
}

inline void on_each_device(std::string_view backend, void (*body)(const Device&, const Queue&)) {
    for (const Device& device : devices()) {
        if (backend.empty() || device.info().backend == backend) {
            run_on(device.info().id + " (" + device.info().vendor + ")", [&] { body(device, Queue{device}); });
        }
    }
}

}  // namespace winnow::test

/// A test whose body runs on each device of `backend`, with `device` and `queue` in scope.
#define BACKEND_TEST(name, backend)                                                      \
    static void name##_on(const ::winnow::Device& device, const ::winnow::Queue& queue); \
    BOOST_AUTO_TEST_CASE(name, *::winnow::test::needs_device(backend)) {                 \
        ::winnow::test::on_each_device(backend, name##_on);                              \
    }                                                                                    \
    static void name##_on([[maybe_unused]] const ::winnow::Device& device,               \
                          [[maybe_unused]] const ::winnow::Queue& queue)

#define DEVICE_TEST(name) BACKEND_TEST(name, "")
