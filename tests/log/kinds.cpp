// How the status, the rules and the source decide what an entry is.

#include <fmt/core.h>

#include "helpers.hpp"

namespace winnow::test {
namespace {

const log::SortOptions ok{.succeeded = true};
const log::SortOptions failed{.succeeded = false, .status = "CL_BUILD_PROGRAM_FAILURE (-11)"};

const std::string unused = "physics.cl:3:9: warning: unused variable 'n'\n";

std::string rule(std::string_view keys) {
    return "[[rule]]\nid = 'site.rule'\n" + std::string{keys};
}

/// The compiler is handed two lines of winnow's and then main.cl. Any file that it names is the toolkit's.
class PreludeAndMain : public log::SourceView {
public:
    log::Located locate(Position& position, bool unnamed, std::string_view /*quoted*/) const override {
        if (!unnamed) {
            return {log::Owner::vendor};
        }
        if (position.line <= 2) {
            return {log::Owner::winnow};
        }
        position = {"main.cl", position.line - 2, position.column};
        return {log::Owner::user, position.line == 1 ? std::optional{"int n;"} : std::nullopt};
    }
};

const PreludeAndMain source;
const log::SortOptions located{.source = &source};

}  // namespace

BOOST_AUTO_TEST_SUITE(status)

BOOST_AUTO_TEST_CASE(the_text_never_fails_a_build_that_compiled) {
    BOOST_TEST(outline(sorted("error: odd\nCannot find symbol f", "pocl", ok)) == "warning 1, warning 2");
    BOOST_TEST(outline(sorted("Error: Program not built!", "qualcomm", ok)) == "noise 1");
}

BOOST_AUTO_TEST_CASE(without_a_status_an_error_means_failure) {
    BOOST_TEST(outline(sorted("error: bad", "")) == "error 1");
    BOOST_TEST(outline(sorted("Cannot find symbol f", "")) == "error 1");
    BOOST_TEST(outline(sorted("Compilation failed", "")) == "error 1");
    BOOST_TEST(outline(sorted(unused, "")) == "warning 1");
}

BOOST_AUTO_TEST_CASE(a_summary_is_the_error_only_where_there_is_no_other) {
    const std::string summary = "Device cpu failed to build the program";
    BOOST_TEST(outline(sorted("error: bad\n" + summary, "pocl", failed)) == "error 1, noise 2");
    BOOST_TEST(outline(sorted(summary + "\nerror: bad", "pocl")) == "noise 1, error 2");
    BOOST_TEST(outline(sorted(unused + summary, "pocl", failed)) == "warning 1, error 2");
    BOOST_TEST(outline(sorted(unused + summary, "pocl", {.succeeded = false, .warnings_as_errors = true})) ==
               "error 1, error 2");
}

BOOST_AUTO_TEST_CASE(a_failure_without_a_cause_gets_one_from_the_status_and_the_log) {
    BOOST_TEST(sorted("\n", "pocl", failed).text() ==
               "error: the build failed with CL_BUILD_PROGRAM_FAILURE (-11), and its log is empty\n");
    BOOST_TEST(sorted("bcl build succeeded.", "intel-gpu", failed).text() ==
               "error: the build failed with CL_BUILD_PROGRAM_FAILURE (-11), and its log names no error:\n"
               "    bcl build succeeded.\n");
}

BOOST_AUTO_TEST_CASE(only_warnings_fail_under_werror) {
    BOOST_TEST(outline(sorted(unused + "Hot\nKernel <k> was not vectorized\nDone.", "intel-cpu",
                              {.succeeded = true, .warnings_as_errors = true})) ==
               "error 1, unknown 2, remark 3, noise 4");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(deployed_rules)

BOOST_AUTO_TEST_CASE(each_selector_must_hold) {
    const std::string raw = "lib/physics.cu(3): warning #177-D: variable \"n\" was declared but never referenced";
    const std::pair<const char*, const char*> selectors[] = {
        {R"(text = 'lib/.*referenced')", "text = 'warning'"},
        {"message = 'never'", "message = '^never'"},
        {"code = '177'", "code = '17'"},
        {"check = 'unused-variable'", "check = 'uninitialized'"},
        {"file = '*physics*'", "file = 'physics*'"},
        {"file = ['*.cl', '*.cu']", "file = ['*.cl', '*.h']"},
        {"driver = '^2025'", "driver = '^2026'"},
        {"code = '177'\nvendor = ['pocl', 'nvrtc']", "code = '177'\nvendor = 'pocl'"},
        {"code = '177'\nfile = '*.cu'", "code = '177'\nfile = '*.cl'"},
    };
    for (const auto& [holds, fails] : selectors) {
        BOOST_TEST(outline(sorted(raw, "nvrtc", ok, rule("kind = 'noise'\n") + holds)) == "noise 1", holds);
        BOOST_TEST(outline(sorted(raw, "nvrtc", ok, rule("kind = 'noise'\n") + fails)) == "warning 1", fails);
    }
}

BOOST_AUTO_TEST_CASE(a_rule_can_fail_a_build_that_compiled) {
    const Log log = sorted(unused, "pocl", ok, rule("check = 'unused-variable'\nkind = 'error'"));
    BOOST_TEST(log.has_errors());
    BOOST_TEST(log.entries().at(0).rule == "site.rule");
}

BOOST_AUTO_TEST_CASE(a_revealed_remark_keeps_its_facts) {
    const Log log =
        sorted("Kernel <mix> was not vectorized", "intel-cpu", ok, rule("check = 'not-vectorized'\nkind = 'warning'"));
    BOOST_TEST(outline(log) == "warning 1");
    BOOST_TEST(facts_of(log.entries().at(0)) == "kernel=mix ");
}

BOOST_AUTO_TEST_CASE(the_last_match_wins) {
    BOOST_TEST(outline(sorted(unused, "pocl", ok,
                              "[[rule]]\nid = 'a'\nfile = '*'\nkind = 'error'\n" +
                                  rule("file = '*'\nkind = 'remark'"))) == "remark 1");
}

BOOST_AUTO_TEST_CASE(disable_removes_an_earlier_rule) {
    BOOST_TEST(outline(sorted("Kernel <k> was not vectorized", "intel-cpu", ok,
                              "disable = ['intel-cpu.not-vectorized']")) == "unknown 1");
}

BOOST_AUTO_TEST_CASE(no_rule_hides_the_errors_of_a_failed_build) {
    const std::string raw = "Banner\nCannot find symbol f\nBanner\nerror: bad\nDevice cpu failed to build the program";
    BOOST_TEST(outline(sorted(raw, "pocl", failed, rule("text = '.*'\nkind = 'noise'"))) ==
               "noise 1, error 2, noise 3, error 4, noise 5");
    BOOST_TEST(outline(sorted(raw, "pocl", failed, rule("text = 'Banner'\ncontinues = '.*'\nkind = 'noise'"))) ==
               "noise 1, error 2, noise 3, error 4, noise 5");
    BOOST_TEST(outline(sorted("error: bad", "pocl", failed, rule("text = '.*'\nkind = 'summary'"))) == "error 1");
}

BOOST_AUTO_TEST_CASE(checks_are_given_before_kinds_whatever_the_order) {
    const std::string toml = rule("check = 'hot'\nkind = 'warning'\n") +
                             "[[rule]]\nid = 'site.heat'\ntext = 'Tile (?P<tile>\\d+) is hot'\nsets_check = 'hot'";
    const Log log = sorted("Tile 7 is hot", "pocl", ok, toml);
    BOOST_TEST(log.text() == "warning: Tile 7 is hot [hot]\n");
    BOOST_TEST(facts_of(log.entries().at(0)) == "tile=7 ");
}

BOOST_AUTO_TEST_CASE(continues_joins_adjacent_lines_and_takes_their_facts) {
    const Log log = sorted("Banner\n  seats: 4\n  site: lab\n\n  site: far\nOther", "pocl", ok, rule(R"(text = 'Banner'
                                   continues = '  seats: (?P<seats>\d+)|  site: .*'
                                   kind = 'noise')"));
    BOOST_TEST(outline(log) == "noise 1-3, unknown 5, unknown 6");
    BOOST_TEST(facts_of(log.entries().at(0)) == "seats=4 ");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(built_in_meanings)

BOOST_AUTO_TEST_CASE(a_vendor_gets_its_own_rules_and_the_common_ones) {
    const std::string raw = "Pass\nDone.\n1 warning generated.";
    BOOST_TEST(outline(sorted(raw, "qualcomm")) == "noise 1, unknown 2, noise 3");
    BOOST_TEST(outline(sorted(raw, "unknown")) == "unknown 1, unknown 2, noise 3");
    BOOST_TEST(outline(sorted(raw, "")) == "noise 1, noise 2, noise 3");
}

BOOST_AUTO_TEST_CASE(a_chain_of_tools_that_give_up_leaves_one_cause) {
    BOOST_TEST(outline(sorted(R"(/usr/bin/ld: cannot find -lm
error: linker command failed with exit code 1 (use -v to see invocation)
Final linking of kernel k failed.)",
                              "pocl", failed)) == "error 1, noise 2, noise 3");
    BOOST_TEST(outline(sorted(R"([dg2] error: bad
[dg2] in kernel: 'k'
[dg2] error: backend compiler failed build.
Build failed for : dg2 with error code: -11
Command was: ocloc -file a.cl -device dg2,pvc)",
                              "intel-gpu", failed)) == "error 1-2, noise 3, noise 4, noise 5");
}

BOOST_AUTO_TEST_CASE(the_verifier_is_hidden_only_about_debug_information) {
    const std::string quoted = "\n!1 = !DIFile(filename: \"\")\n  %2 = add i32 %1, 1";
    BOOST_TEST(outline(sorted("invalid filename" + quoted, "nvrtc", ok)) == "noise 1-3");
    BOOST_TEST(outline(sorted("Invalid bitcast" + quoted, "nvrtc", failed)) == "error 1-3");
}

BOOST_AUTO_TEST_CASE(remarks_carry_their_facts) {
    const std::pair<const char*, const char*> cases[] = {
        {"ptxas info    : Used 40 registers, used 1 barriers, 2048 bytes smem",
         "registers=40 local_memory_bytes=2048 "},
        {"ptxas         .     16 bytes stack frame, 12 bytes spill stores, 20 bytes spill loads",
         "stack_bytes=16 spill_store_bytes=12 spill_load_bytes=20 "},
        {"remark: <unknown>:0:0: Kernel was 16-way vectorized2 gathers1 scatters",
         "vector_width=16 gathers=2 scatters=1 "},
        {"warning: in kernel 'blur': compiled SIMD16 allocated 128 regs and spilled around 7",
         "kernel=blur vector_width=16 registers=128 spills=7 "},
    };
    for (const auto& [raw, facts] : cases) {
        const Log log = sorted(raw, "");
        BOOST_TEST(outline(log) == "remark 1", raw);
        BOOST_TEST(facts_of(log.entries().at(0)) == facts);
    }
}

BOOST_AUTO_TEST_CASE(ptxas_figures_are_those_of_the_function_named_before) {
    const Log log = sorted(R"(ptxas info    : Function properties for first
ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 8 registers
ptxas info    : Compiling entry function 'second' for 'sm_20'
ptxas info    : Used 9 registers)",
                           "nvrtc");
    BOOST_TEST(facts_of(log.entries().at(1)).ends_with(" kernel=first "));
    BOOST_TEST(facts_of(log.entries().at(2)) == "registers=8 kernel=first ");
    BOOST_TEST(facts_of(log.entries().at(4)) == "registers=9 ");
}

BOOST_AUTO_TEST_CASE(intels_remarks_get_the_names_that_it_lists_later_where_those_are_certain) {
    // Each digit is a width: of a remark, and then of the kernels a, b, c and so on, where 1 is not vectorized.
    const auto names_for = [](std::string_view remarks, std::string_view kernels) {
        std::string raw;
        for (const char width : remarks) {
            raw += fmt::format("remark: <unknown>:0:0: Kernel was {}-way vectorized\n", width);
        }
        raw += "remark: <unknown>:0:0: 42 instructions in function\n";
        for (char name = 'a'; const char width : kernels) {
            raw += fmt::format("Kernel \"{}\" was {}\n", name++,
                               width == '1' ? "not vectorized" : fmt::format("successfully vectorized ({})", width));
        }
        const Log log = sorted(raw + "Done.\n" + raw, "intel-cpu");
        std::string names;
        for (const Entry& entry : log.entries()) {
            if (entry.rule == "intel-cpu.vector-width") {
                names += entry.facts.back().first == "kernel" ? entry.facts.back().second : "?";
            }
        }
        BOOST_TEST(names.substr(0, remarks.size()) == names.substr(remarks.size()));
        return names.substr(0, remarks.size());
    };
    BOOST_TEST(names_for("888", "888") == "abc");
    BOOST_TEST(names_for("848", "18148") == "bde");
    BOOST_TEST(names_for("8848", "848") == "aabc");
    BOOST_TEST(names_for("888", "88") == "abb");
    BOOST_TEST(names_for("28844", "2884") == "a????");
    BOOST_TEST(names_for("84", "48") == "??");
    BOOST_TEST(names_for("88", "") == "??");
}

BOOST_AUTO_TEST_CASE(a_constant_operand_is_shown_unless_it_is_a_condition) {
    const auto outline_for = [](const std::string& code) {
        return outline(
            sorted("a.cl:1:3: warning: use of logical '&&' with constant operand\nn " + code + "\n  ^", "mesa"));
    };
    for (const char* code : {"&& N == 9)", "|| N<4;", "&& (N % 2) != 0", "&& sizeof(T) > 4", "&& (N >= 2))", "&& !N",
                             "&& 1)", "&& (A || B))", "&& 1 << N > 8", "&&", "|| // or", "&& \\"}) {
        BOOST_TEST(outline_for(code) == "noise 1-3", code);
    }
    for (const char* code : {"&& 4)", "&& 0x10) x = a < b;", "&& MASK ? a < b : 0", "&& (1 << 3))", "&& (A | B))",
                             "&& 4 || a == b", "&& 16", "&& 1 << 3;"}) {
        BOOST_TEST(outline_for(code) == "warning 1-3", code);
    }
    BOOST_TEST(outline(sorted("warning: a.cl:1:3: use of logical '&&' with constant operand", "pocl")) == "warning 1");
}

BOOST_AUTO_TEST_CASE(nvrtc_hides_index_narrowing_and_no_other_conversion_in_its_line) {
    const std::string raw = R"(a.cu(3): warning #2463-D: conversion may change the value
  int i = size, j = x;
        ^
a.cu(3): warning #2463-D: conversion may change the value
  int i = size, j = x;
                  ^
a.cu(3): warning #1373-D: implicit conversion of a 64-bit integral type to a smaller integral type
  int i = size, j = x;
        ^
)";
    BOOST_TEST(outline(sorted(raw, "nvrtc")) == "noise 1-3, warning 4-6, noise 7-9");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(sources)

BOOST_AUTO_TEST_CASE(every_vendors_name_for_the_source_becomes_the_users) {
    const std::pair<const char*, const char*> cases[] = {
        {"intel-cpu", "14:3:5: warning: odd\nint generated;\n    ^"},
        {"pocl", "warning: /var/cache/pocl/tempfile_Ab3dEf.cl:3:5: odd"},
        {"nvidia-opencl", "<kernel>:3:5: warning: odd"},
        {"nvidia-opencl", ":3:5: warning: odd"},
        {"oclgrind", "input.cl:3:5: warning: odd"},
        {"nvrtc", "<source>:3:5: warning: odd"},
    };
    for (const auto& [vendor, raw] : cases) {
        BOOST_TEST(sorted(raw, vendor, located).text() == "main.cl:1:5: warning: odd\n    1 | int n;\n      |     ^\n");
    }
    BOOST_TEST(sorted("input.cl:3:5: warning: odd", "pocl", located).entries().at(0).file == "input.cl");
}

BOOST_AUTO_TEST_CASE(a_file_glob_sees_the_users_name) {
    BOOST_TEST(outline(sorted("1:3:5: warning: odd", "intel-cpu", located, rule("file = 'main.*'\nkind = 'noise'"))) ==
               "noise 1");
}

BOOST_AUTO_TEST_CASE(a_built_in_glob_does_not) {
    struct AllTheUsers : log::SourceView {
        log::Located locate(Position& /*position*/, bool /*unnamed*/, std::string_view /*quoted*/) const override {
            return {log::Owner::user};
        }
    } const users;
    const std::string raw = "my/cuda/std/k.cu(3): warning #47-D: incompatible redefinition of macro \"N\"";
    BOOST_TEST(outline(sorted(raw, "nvrtc", located)) == "noise 1");
    BOOST_TEST(outline(sorted(raw, "nvrtc", {.source = &users})) == "warning 1");
}

BOOST_AUTO_TEST_CASE(generated_text_is_never_quoted) {
    BOOST_TEST(sorted("1:4:5: warning: odd\nint generated;\n    ^", "intel-cpu", located).text() ==
               "main.cl:2:5: warning: odd\n");
}

BOOST_AUTO_TEST_CASE(nothing_that_winnow_adds_is_reported) {
    BOOST_TEST(outline(sorted("1:1:5: warning: odd", "intel-cpu", located, rule("message = 'odd'\nkind = 'error'"))) ==
               "noise 1");
    BOOST_TEST(sorted("1:1:5: error: bad\nint added;\n    ^", "intel-cpu", located).text() == "error: bad\n");
    BOOST_TEST(sorted("1:4:1: warning: odd\n1:1:1: note: here", "intel-cpu", located).text() ==
               "main.cl:2:1: warning: odd\n");
}

BOOST_AUTO_TEST_CASE(an_error_in_winnows_text_goes_to_the_line_that_led_there) {
    const Log log = sorted("1:1:5: error: bad\n1:2:1: note: inner\n1:6:3: note: called here", "intel-cpu", located);
    BOOST_TEST(log.text() == "main.cl:4:3: error: bad\nmain.cl:4:3: note: called here\n");
}

BOOST_AUTO_TEST_CASE(a_toolkit_header_may_convert_as_it_likes) {
    BOOST_TEST(outline(sorted("fp16.h(9): warning #2463-D: conversion may change the value\n"
                              "fp16.h(9): warning #39-D: division by zero",
                              "nvrtc", located)) == "noise 1, warning 2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
