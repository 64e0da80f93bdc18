#include <winnow/filter.hpp>

#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

const std::string chatter = "Compilation started\nKernel <sum> was successfully vectorized\nDone.\n";
const std::string warned = chatter + "1:2:9: warning: unused variable 'spare'\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(filter_alone, Sandbox)

BOOST_AUTO_TEST_CASE(chatter_is_hidden_and_kept) {
    const Log log = filter_log(chatter, {.vendor = "intel-cpu", .succeeded = true});
    BOOST_TEST(log.text().empty());
    BOOST_TEST(log.entries().size() == 3U);
    BOOST_TEST(log.raw() == chatter);
    BOOST_TEST(filter_log(chatter).text().empty());
    BOOST_TEST(filter_log("").entries().empty());
}

BOOST_AUTO_TEST_CASE(the_source_gives_the_name_and_the_line) {
    const Log log =
        filter_log(warned, {.source = "\xEF\xBB\xBFvoid f() {\r\n    int spare;\r\n}", .source_name = "k.cl"});
    BOOST_TEST(log.text() ==
               "k.cl:2:9: warning: unused variable 'spare' [unused-variable]\n"
               "    2 |     int spare;\n"
               "      |         ^\n");
}

BOOST_AUTO_TEST_CASE(warnings_become_errors_and_noise_does_not) {
    BOOST_TEST(!filter_log(warned).has_errors());
    BOOST_TEST(filter_log(warned, {.warnings_as_errors = true}).has_errors());
    BOOST_TEST(!filter_log(chatter, {.warnings_as_errors = true}).has_errors());
}

BOOST_AUTO_TEST_CASE(a_failure_always_has_an_error) {
    BOOST_TEST(filter_log(chatter, {.succeeded = false}).has_errors());
}

BOOST_AUTO_TEST_CASE(the_callers_rules_come_after_the_sites) {
    const auto rule = [](const std::string& kind) {
        return "version = 1\n[[rule]]\nid = \"" + kind + "\"\ncheck = \"unused-variable\"\nkind = \"" + kind + "\"\n";
    };
    const Variable site{"WINNOW_RULES", folder().write("site.toml", rule("error"))};
    BOOST_TEST(filter_log(warned).has_errors());
    BOOST_TEST(filter_log(warned, {.rules = {Rules::from_text(rule("noise"))}}).text().empty());
}

BOOST_AUTO_TEST_CASE(mistakes_are_named) {
    CHECK_REFUSED(filter_log("", {.vendor = "intel_cpu"}), "intel-cpu");
    CHECK_REFUSED(filter_log({"\xFF\xFE"
                              "D\0o\0n\0e\0",
                              10}),
                  "UTF-16");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
