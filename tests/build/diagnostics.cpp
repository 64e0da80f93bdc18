#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "support/compilers.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

const BuildOptions all_warnings{.warnings = Warnings::all};

std::string findings_of(const Compiler& compiler, const std::string& text, const BuildOptions& options = all_warnings) {
    const build::Result result = compiler.build(Source::opencl(text, "k.cl"), options);
    BOOST_TEST_INFO(result.log.raw());
    return findings(result.log);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(diagnostics)

BOOST_AUTO_TEST_CASE(no_vendor_that_WINNOW_TEST_VENDORS_names_is_missing, *boost::unit_test::precondition([](auto) {
                         return std::getenv("WINNOW_TEST_VENDORS") != nullptr;
                     })) {
    std::string present;
    for (const Compiler& compiler : compilers()) {
        present += compiler.vendor() + ',';
    }
    std::istringstream wanted{std::getenv("WINNOW_TEST_VENDORS")};
    for (std::string vendor; std::getline(wanted, vendor, ',');) {
        BOOST_TEST(contains(present, vendor.substr(0, vendor.find('=')) + ','));
    }
}

COMPILER_TEST(correct_kernels_are_silent_with_every_option) {
    const std::string text = R"(
float square(float x) { return x * x; }
__kernel void k(__global float* x, __global const uchar* bytes, __local float* scratch, int n) {
    int i = get_global_id(0);
    uint j = get_local_id(0);
    if (i >= n) return;
    scratch[j] = square(x[i]) * i + bytes[i];
    x[i] = 0.5f * scratch[j] + (int)x[i];
})";
    BOOST_TEST(findings_of(compiler, text, {}) == "");
    BOOST_TEST(
        findings_of(compiler, text,
                    {.warnings = Warnings::all, .warnings_as_errors = true, .fast_math = true, .debug_info = true}) ==
        "");
}

COMPILER_TEST(all_warnings_find_a_float_that_becomes_an_int) {
    const std::string text =
        "__kernel void k(__global int* n, __global float* x) {\n"
        "    int i = get_global_id(0);\n"
        "    n[i] = x[i];\n"
        "}";
    BOOST_TEST(findings_of(compiler, text, {}) == "");
    BOOST_TEST(findings_of(compiler, text) == "k.cl:3: warning lossy-conversion\n");
    BOOST_TEST(findings_of(compiler, text, {.warnings = Warnings::all, .warnings_as_errors = true}) ==
               "k.cl:3: error\n");
}

COMPILER_TEST(all_warnings_turn_no_error_into_a_warning) {
    const Source source = Source::opencl("int f(void) { return; }\n__kernel void k(__global int* x) { *x = f(); }");
    BOOST_TEST(compiler.build(source, all_warnings).succeeded == compiler.build(source).succeeded);
}

COMPILER_TEST(a_warning_has_the_users_position_and_text) {
    const build::Result result = compiler.build(
        Source::opencl("\xEF\xBB\xBF// caf\xC3\xA9\r\n__kernel void k() {\r\n\tint spare;\r\n}", "dir (old)/ké:1.cl"),
        {.warnings = Warnings::all, .defines = {{"A"}, {"B", "2"}}});
    BOOST_TEST(findings(result.log) == "dir (old)/ké:1.cl:3: warning unused-variable\n");
    BOOST_TEST(contains(result.log.text(), ":3:6: warning: "));
    BOOST_TEST(contains(result.log.text(), "int spare;"));
}

COMPILER_TEST(any_name_comes_back_as_it_was_given) {
    for (const std::string name : {"say \"hi\" \\ ?\?/.cl", "latin-\xE9.cl"}) {
        BOOST_TEST(
            findings(compiler.build(Source::opencl("\n__kernel void k() { int spare; }", name), all_warnings).log) ==
            name + ":2: warning unused-variable\n");
    }
}

COMPILER_TEST(the_users_own_line_directives_hold) {
    BOOST_TEST(findings_of(compiler, "#line 40 \"generator.py\"\n\n__kernel void k() { int spare; }") ==
               "generator.py:41: warning unused-variable\n");
}

COMPILER_TEST(the_vendors_own_caches_cost_no_warning_and_no_position) {
    const Variable off{"WINNOW_CACHE", "off"};
    const std::string text = "__kernel void twice() { int spare; }";
    BOOST_TEST(findings_of(compiler, text) == "k.cl:1: warning unused-variable\n");
    BOOST_TEST(findings_of(compiler, text) == "k.cl:1: warning unused-variable\n");
    BOOST_TEST(findings_of(compiler, "// moved\n\n" + text) == "k.cl:3: warning unused-variable\n");
}

COMPILER_TEST(the_vendors_own_caches_cost_no_remark) {
    const Variable off{"WINNOW_CACHE", "off"};
    const auto remarks = [&] {
        const Log log = compiler.build(Source::opencl("__kernel void remarkable(__global int* x) { *x = 1; }")).log;
        return std::ranges::count(log.entries(), Kind::remark, &Entry::kind);
    };
    const auto first = remarks();
    BOOST_TEST(remarks() == first);
    BOOST_TEST((first != 0 || compiler.vendor().find("nv") == std::string::npos));
}

COMPILER_TEST(a_cached_log_meets_the_rules_of_today) {
    const Source source = Source::opencl("__kernel void cached() { int spare; }", "k.cl");
    const build::Result cold = compiler.build(source, all_warnings);
    const build::Result warm = compiler.build(source, all_warnings);
    BOOST_TEST((!cold.from_cache && warm.from_cache));
    BOOST_TEST(warm.log.text(Show::all) == cold.log.text(Show::all));

    const Rules hide =
        Rules::from_text("version = 1\n[[rule]]\nid = 'app.spare'\ncheck = 'unused-variable'\nkind = 'noise'");
    const build::Result hidden =
        compiler.build(source, {.warnings = Warnings::all, .warnings_as_errors = true, .rules = {hide}});
    BOOST_TEST((hidden.from_cache && hidden.succeeded));
}

COMPILER_TEST(a_refused_flag_is_named_with_the_option_to_use) {
    const auto errors = [&](const std::vector<std::string>& flags) {
        return compiler.build(Source::opencl("__kernel void k() {}"), {.opencl_flags = flags, .cuda_flags = flags})
            .log.text(Show::none);
    };
    BOOST_TEST(errors({"-DFINE=1"}) == "");
    CHECK_REFUSED(errors({"-I/usr/include"}), ".include_folders");
    BOOST_TEST(contains(errors({"-DFINE=1", "-arch=sm_20"}), "refuses the raw flag '-arch=sm_20': leave it out"));
    BOOST_TEST(contains(errors({"--compiler-options", "-Wall"}), "-Wall': use `.warnings = Warnings::all`"));
    BOOST_TEST(contains(errors({"--compiler-options -Wall"}), "-Wall': use `.warnings = Warnings::all`"));
    const bool may_take_it = compiler.vendor() == "intel-cpu" || compiler.vendor() == "mesa";  // Intel since 2026.
    if (const std::string text = errors({"-Wall"}); !text.empty() || !may_take_it) {
        BOOST_TEST(contains(text, "refuses the raw flag '-Wall': use `.warnings = Warnings::all`"));
    }
}

COMPILER_TEST(a_call_of_an_undefined_function_is_an_error) {
    const Source source = Source::opencl("void absent(void);\n__kernel void k(__global int* x) { absent(); }");
    BOOST_TEST(contains(compiler.build(source).log.text(Show::none), "error: "));
}

COMPILER_TEST(typed_options_reach_the_compiler) {
    const std::string text = "#if !defined(__FAST_RELAXED_MATH__) || __OPENCL_C_VERSION__ != 120\n#error no\n#endif\n";
    BOOST_TEST(findings_of(compiler, text, {.fast_math = true}) == "");
    BOOST_TEST(findings_of(compiler, text, {}) == "k.cl:2: error\n");
    BOOST_TEST(
        !compiler.build(Source::opencl(text), {.fast_math = true, .opencl_standard = OpenclStandard::cl3_0}).succeeded);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
