#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <winnow/interop/opencl.hpp>

#include "support/devices.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

struct Raw {
    cl::Device device;
    cl::Program program;

    Raw(const Device& own, const std::string& body)
        : device{opencl::native_device(own), true},
          program{cl::Context{device}, "kernel void k(global int* x) {\n" + body + "\n}\n"} {}

    [[nodiscard]] Log log(const FilterOptions& options = {}) const {
        return opencl::build_log(program(), device(), options);
    }

    [[nodiscard]] Log built(const FilterOptions& options = {}) const {
        program.build({device});
        return log(options);
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(raw_opencl)

BACKEND_TEST(a_clean_kernel_has_nothing_to_show, "opencl") {
    const Raw raw{device, "*x = 0;"};
    BOOST_TEST(raw.built().text() == "");
    BOOST_TEST(raw.log().raw() == raw.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(raw.device));
}

BACKEND_TEST(a_warning_quotes_the_programs_source, "opencl") {
    needs_warnings(device.info().vendor);
    const Raw raw{device, "x[0] == 1;"};
    const std::string text = raw.built({.source_name = "k.cl"}).text();
    BOOST_TEST(text.starts_with("k.cl:2:6: warning: equality comparison result unused"), text);
    BOOST_TEST(contains(text, "2 | x[0] == 1;\n"));
    BOOST_TEST(!raw.log().has_errors());
    BOOST_TEST(raw.log({.warnings_as_errors = true}).has_errors());
}

BACKEND_TEST(the_status_comes_from_the_driver, "opencl") {
    const Log log = Raw{device, "*x = absent;"}.built();
    BOOST_TEST(log.has_errors());
    BOOST_TEST(contains(log.text(), "<source>:2:6: error: use of undeclared identifier 'absent'"));
}

BACKEND_TEST(a_wrong_call_is_named, "opencl") {
    const Raw raw{device, ""};
    CHECK_REFUSED(raw.log(), "build it first");
    CHECK_REFUSED(opencl::build_log(nullptr, raw.device()), "CL_INVALID_PROGRAM");
    CHECK_REFUSED(opencl::build_log(raw.program(), nullptr), "CL_INVALID_DEVICE");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
