#include <winnow/interop/nvrtc.hpp>

#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

Log compiled(const std::string& body) {
    const std::string source = "__global__ void k(int* x) {\n" + body + "\n}\n";
    nvrtcProgram program = nullptr;
    nvrtcCreateProgram(&program, source.c_str(), "k.cu", 0, nullptr, nullptr);
    nvrtcCompileProgram(program, 0, nullptr);
    Log log = cuda::build_log(program);
    nvrtcDestroyProgram(&program);
    return log;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_raw_nvrtc_program_is_filtered, Sandbox) {
    BOOST_TEST(compiled("*x = 0;").text() == "");
    const Log warned = compiled("int spare;");
    BOOST_TEST(!warned.has_errors());
    BOOST_TEST(warned.text().starts_with("k.cu:2:5: warning: variable \"spare\""), warned.text());
    BOOST_TEST(!contains(warned.text(), "suppressed"));
    BOOST_TEST(compiled("*x = absent;").has_errors());
    CHECK_REFUSED(cuda::build_log(nullptr), "NVRTC_ERROR_INVALID_PROGRAM");
}

}  // namespace winnow::test
