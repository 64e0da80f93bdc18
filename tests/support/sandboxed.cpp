// Linked into a test program, it keeps the whole run away from the user's cache, rules and settings, and fails a run
// that lacked a driver which WINNOW_TEST_VENDORS names.

#include <algorithm>
#include <cstdlib>
#include <sstream>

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
        const char* variable = std::getenv("WINNOW_TEST_VENDORS");
        std::istringstream list{variable != nullptr ? variable : ""};
        for (std::string wanted; std::getline(list, wanted, ',');) {
            // NVRTC needs no device. The diagnostics suite looks for it among the compilers.
            BOOST_TEST((wanted == "nvrtc" || is_present(wanted)), "WINNOW_TEST_VENDORS: there is no " << wanted);
        }
    }
};

}  // namespace

BOOST_TEST_GLOBAL_FIXTURE(WholeRun);
