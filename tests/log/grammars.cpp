// Text to entries: each grammar, and logs as files really hold them.

#include <winnow/error.hpp>

#include "helpers.hpp"

namespace winnow::test {

BOOST_AUTO_TEST_SUITE(grammars)

BOOST_AUTO_TEST_CASE(each_form_of_heading_is_read) {
    const std::pair<const char*, const char*> cases[] = {
        {"1:3:9: warning: odd", "1:3:9: warning: odd\n"},
        {":3:9: error: bad", "<source>:3:9: error: bad\n"},
        {"a.cl:3: fatal error: bad", "a.cl:3: error: bad\n"},
        {R"(C:\my dir (old)\a.cl:3:9: error: bad [-Werror,-Wodd])", "C:\\my dir (old)\\a.cl:3:9: error: bad [-Wodd]\n"},
        {"warning: /tmp/a.cl:3:9: odd: very", "/tmp/a.cl:3:9: warning: odd: very\n"},
        {"error: a.cl:3:9 <Spelling=b.h:1:2>: bad", "a.cl:3:9: error: bad\nb.h:1:2: note: expanded from here\n"},
        {"dir (old)/a.cu(3): warning #20012-D: odd", "dir (old)/a.cu:3: warning: odd [20012]\n"},
        {"a.cu(3): catastrophic error: bad", "a.cu:3: error: bad\n"},
        {R"("/tmp/a.cl", line 3: error: bad)", "/tmp/a.cl:3: error: bad\n"},
        {"At end of source: error: bad", "error: bad\n"},
        {"ptxas fatal   : bad", "error: bad\n"},
        {"ptxas : error : bad", "error: bad\n"},
        {"ptxas application ptx input, line 9; error   : bad", "error: bad\n"},
        {"ld.lld: error: bad\n>>> referenced by k", "error: bad\n    >>> referenced by k\n"},
        {"ld.lld: error: a.cl:3:9: bad", "a.cl:3:9: error: bad\n"},
        {"Error:E012:bad", "error: E012:bad\n"},
        {"warning: a.cl:3:0: odd", "a.cl:3: warning: odd\n"},
        {"warning: <unknown>:0:0: odd", "warning: odd\n"},
        {"a.cl(3,9): warning: odd", "a.cl:3:9: warning: odd\n"},
        {"(3:0) : error : bad", "<source>:3: error: bad\n"},
        {"libnvvm : error: bad", "error: bad\n"},
        {"/usr/bin/llvm-link: /tmp/a.bc: error: bad", "error: bad\n"},
        {"Error! bad", "error: bad\n"},
        {"Internal Compiler Error: bad", "error: bad\n"},
        {"[bmg-g21] warning: odd", "warning: odd\n"},
        {"[old] a.cl:3:9: warning: odd", "[old] a.cl:3:9: warning: odd\n"},
        {"[W] Thu Jun  7 11:01:57 2018: a.cl:3:9: warning: odd", "a.cl:3:9: warning: odd\n"},
        {"ptxas a.ptx, line 9; info    : slow", ""},
    };
    for (const auto& [raw, rendered] : cases) {
        BOOST_TEST(sorted(raw, "unknown", {.is_from_driver = true}).text() == rendered);
    }
}

BOOST_AUTO_TEST_CASE(a_line_that_only_resembles_a_heading_is_unknown) {
    for (const char* raw : {"warnings are on", "Info: fan speed", "Remark: hot", "the last error: none", "errors: 0",
                            "remark! hot", "fan: the last one: error: none", "[a b] error: none"}) {
        BOOST_TEST(outline(sorted(raw, "", {.is_from_driver = true})) == "unknown 1", raw);
    }
}

BOOST_AUTO_TEST_CASE(include_stack_excerpt_fix_it_and_notes_belong_to_their_diagnostic) {
    const Log log = sorted(R"(Compilation started
In file included from 1:2:
./tile.h:4:11: warning: using the result of an assignment as a condition without parentheses
    if (n = 2) {
        ~~^~~
./tile.h:4:11: note: use '==' to turn this assignment into an equality comparison
    if (n = 2) {
          ^
          ==
Fan 2 is slow
Done.)",
                           "intel-cpu");
    BOOST_TEST(outline(log) == "noise 1, warning 2-9, unknown 10, noise 11");
    BOOST_TEST(
        log.text() ==
        R"(./tile.h:4:11: warning: using the result of an assignment as a condition without parentheses [assignment-in-condition]
    4 |     if (n = 2) {
      |           ^
./tile.h:4:11: note: use '==' to turn this assignment into an equality comparison
1:2: note: included from here
Fan 2 is slow
)");
}

BOOST_AUTO_TEST_CASE(a_fix_it_in_the_first_column_is_known_by_the_message) {
    BOOST_TEST(outline(sorted("1:1:1: error: unknown type name 'flot'; did you mean 'float'?\nflot x;\n^~~~\nfloat\n"
                              "Compilation failed",
                              "intel-cpu")) == "error 1-4, noise 5");
}

BOOST_AUTO_TEST_CASE(a_warning_that_looks_like_noise_stays_a_warning) {
    BOOST_TEST(outline(sorted("1:1:2: warning: Linking done", "intel-cpu")) == "warning 1");
    BOOST_TEST(outline(sorted("1:5:1: warning: odd\nDone.\n^\nDone.", "intel-cpu")) == "warning 1-3, noise 4");
    BOOST_TEST(outline(sorted("1:5:9: warning: one\nDone.\n    5 | #pragma message(M)\n      |         ^\nDone.",
                              "intel-cpu")) == "warning 1-4, noise 5");
    BOOST_TEST(outline(sorted("warning: a.cl:1:2: 1 warning generated.", "pocl")) == "warning 1");
}

BOOST_AUTO_TEST_CASE(an_excerpt_that_looks_like_an_error_stays_an_excerpt) {
    BOOST_TEST(outline(sorted("a.cl:3:1: warning: unused label 'error'\nerror: return;\n^~~~~~", "")) == "warning 1-3");
}

BOOST_AUTO_TEST_CASE(noise_takes_no_unknown_line_with_it) {
    BOOST_TEST(outline(sorted("Done.\n  Fan 2 is slow", "intel-cpu")) == "noise 1, unknown 2");
    BOOST_TEST(outline(sorted("ptxas info    : 0 bytes gmem\n  Fan 2 is slow\nnote: hot", "nvrtc")) ==
               "remark 1, unknown 2, unknown 3");
}

BOOST_AUTO_TEST_CASE(a_hidden_entry_takes_no_diagnostic_with_it) {
    BOOST_TEST(outline(sorted("warning: [RetryManager] again\nundefined reference to `f'", "intel-gpu")) ==
               "noise 1, error 2");
    BOOST_TEST(outline(sorted("LOOP UNROLL: pragma unroll (line 3)\n    Unrolled as requested!\n  Fan 2 is slow",
                              "amd")) == "remark 1-2, unknown 3");
    // AMD's runtime ends some of its messages without a newline.
    BOOST_TEST(outline(sorted("Warning: k kernel has register spilling. Slow.Error: bad", "amd")) == "warning 1");
}

BOOST_AUTO_TEST_CASE(an_edg_message_can_hold_a_newline) {
    const Log log =
        sorted("a.cu(1): error: static assertion failed with \"one\ntwo\"\n  static_assert(N);\n  ^\n", "nvrtc");
    BOOST_TEST(outline(log) == "error 1-4");
    BOOST_TEST(log.entries().at(0).column == 1U);
}

BOOST_AUTO_TEST_CASE(edg_gives_its_column_by_the_caret) {
    const Log log = sorted("a.cu(7): warning #39-D: division by zero\n  \t/*π*/ x / 0;\n  \t        ^\n", "nvrtc");
    const Entry& entry = log.entries().at(0);
    BOOST_TEST(entry.excerpt == "\t/*π*/ x / 0;");
    BOOST_TEST(entry.excerpt.at(entry.column - 1) == '/');
    BOOST_TEST(entry.column == 11U);
}

BOOST_AUTO_TEST_CASE(edg_instantiations_become_notes_with_positions) {
    const Log log = sorted(R"(t.h(2): error: bad
          detected during:
            instantiation of "f<int>" at line 8
            instantiation of "g<int>" at line 20 of a.cu
            instantiation of "h<int>" 
(31): here
)",
                           "nvrtc");
    BOOST_TEST(log.text() == R"(t.h:2: error: bad
    detected during:
t.h:8: note: instantiation of "f<int>"
a.cu:20: note: instantiation of "g<int>"
t.h:31: note: instantiation of "h<int>"
)");
}

BOOST_AUTO_TEST_CASE(a_wrapped_message_is_put_together) {
    const Log log = sorted(R"("/tmp/OCL1.cl", line 9: warning: variable "total" was declared but
          never referenced
            int total;
                ^
)",
                           "amd");
    BOOST_TEST(log.entries().at(0).message == R"(variable "total" was declared but never referenced)");
    BOOST_TEST(log.entries().at(0).check == "unused-variable");
}

BOOST_AUTO_TEST_CASE(the_caret_survives_clang_expanding_a_tab) {
    const Log log = sorted("a.cl:2:6: warning: odd\n        int n;\n            ^\n", "");
    BOOST_TEST(log.entries().at(0).excerpt.at(5) == 'n');
}

BOOST_AUTO_TEST_CASE(a_log_as_people_save_it_is_filtered_like_a_clean_one) {
    using namespace std::string_literals;
    const Log clean = sorted("Compilation started\n1:3:2: warning: odd\n x\n ^\nDone.\n", "intel-cpu");
    const Log saved = sorted(
        "\xEF\xBB\xBF"
        "Compilation started\r\n\x1B[1m1:3:2: \x1B[0;1;35mwarning: \x1B[0m\x1B[Kodd\r\n x\r\n"
        "\x1B[32m ^\x1B(B\x1B[m\r\nDone.\0\r\n\0"s,
        "intel-cpu");
    BOOST_TEST(outline(saved) == outline(clean));
    BOOST_TEST(saved.text(Show::all) == clean.text(Show::all));
    BOOST_TEST(outline(sorted("Compilation started\r1:3:2: warning: odd\r x\r ^\rDone.\r", "intel-cpu")) ==
               outline(clean));
}

BOOST_AUTO_TEST_CASE(rules_match_bytes_that_are_not_utf8) {
    const Log log = sorted("Kernel <caf\xE9> was not vectorized\ncaf\xE9.cl:1:2: warning: odd", "intel-cpu");
    BOOST_TEST(outline(log) == "remark 1, warning 2");
    BOOST_TEST(log.text() == "caf\\xE9.cl:1:2: warning: odd\n");
}

BOOST_AUTO_TEST_CASE(notes_past_the_limit_are_entries_of_their_own) {
    std::string raw = "a.cl:1:1: error: bad\n";
    for (std::size_t i = 0; i <= log::max_notes; ++i) {
        raw += "a.cl:2:1: note: here\n";
    }
    BOOST_TEST(outline(sorted(raw, "")) == "error 1-10001, unknown 10002");
}

BOOST_AUTO_TEST_CASE(a_log_past_a_limit_is_refused) {
    BOOST_CHECK_THROW(sorted(std::string(log::max_log_size + 1, 'x'), ""), Error);
    std::string lines(2 * (log::max_log_lines + 1), '\n');
    for (std::size_t i = 0; i < lines.size(); i += 2) {
        lines[i] = 'x';
    }
    BOOST_CHECK_THROW(sorted(lines, ""), Error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
