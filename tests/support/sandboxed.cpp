// Linked into a test program, it keeps the whole run away from the user's cache, rules and settings, and fails a run
// that lacked a driver which WINNOW_TEST_VENDORS names.

#include <algorithm>

#include <boost/test/unit_test.hpp>
#include <winnow/device.hpp>

#include "support/sandbox.hpp"

namespace {

/// `wanted` is a vendor, or a vendor and the start of its driver's version: "pocl=5.0".
bool is_present(const std::string& wanted) {
    return std::ranges::any_of(winnow::devices(), [&](const winnow::Device& device) {
        const winnow::DeviceInfo& info = device.info();
        return wanted == info.vendor ||
               (wanted.size() > info.vendor.size() && (info.vendor + '=' + info.driver_version).starts_with(wanted));
    });
}

struct WholeRun : winnow::test::Sandbox {
    /// Afterwards, so that the tests decide when the drivers start.
    void teardown() {
        for (const std::string& wanted : winnow::test::required_vendors()) {
            // NVRTC and targets need no device. The diagnostics suite looks for them among the compilers.
            const bool needs_device = wanted != "nvrtc" && wanted != winnow::test::sole_target();
            BOOST_TEST((!needs_device || is_present(wanted)), "WINNOW_TEST_VENDORS: there is no " << wanted);
        }
    }
};

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(WholeRun);
