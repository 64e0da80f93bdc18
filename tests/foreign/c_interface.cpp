// tests/package/filter.sh compiles the header as C.

#include <winnow/filter.h>

#include <memory>

#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

using LogHandle = std::unique_ptr<winnow_log, decltype(&winnow_log_destroy)>;

struct WithOptions : Sandbox {
    std::unique_ptr<winnow_options, decltype(&winnow_options_destroy)> owner{winnow_options_create(),
                                                                             winnow_options_destroy};
    winnow_options* options = owner.get();

    [[nodiscard]] LogHandle filter(std::string_view text) const {
        return {winnow_filter_log(text.data(), text.size(), options), winnow_log_destroy};
    }
};

constexpr std::string_view raw =
    "1:1:5: warning: unused variable 'spare'\nKernel \"k\" was successfully vectorized (8)\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(c_interface, WithOptions)

BOOST_AUTO_TEST_CASE(entries_have_their_fields) {
    BOOST_TEST(winnow_options_set_vendor(options, "intel-cpu", nullptr) == 0);
    BOOST_TEST(winnow_options_set_source(options, "int spare;", "k.cl") == 0);
    const LogHandle log = filter(raw);
    const winnow_entry* const warning = winnow_log_entry(log.get(), 0);
    BOOST_TEST(winnow_entry_kind(warning) == WINNOW_KIND_WARNING);
    BOOST_TEST(winnow_entry_message(warning) == "unused variable 'spare'");
    BOOST_TEST(winnow_entry_file(warning) == "k.cl");
    BOOST_TEST((winnow_entry_line(warning) == 1 && winnow_entry_column(warning) == 5));
    BOOST_TEST(winnow_entry_excerpt(warning) == "int spare;");
    BOOST_TEST(winnow_entry_check(warning) == "unused-variable");
    BOOST_TEST(winnow_entry_fact(winnow_log_entry(log.get(), 1), "vector_width") == "8");
    BOOST_TEST(winnow_log_entry(log.get(), 2) == nullptr);
    BOOST_TEST(winnow_log_raw(log.get()) == raw);
}

BOOST_AUTO_TEST_CASE(each_text_lasts_as_long_as_its_log) {
    const LogHandle log = filter(raw);
    const char* const shown = winnow_log_text(log.get(), WINNOW_SHOW_WARNINGS);
    BOOST_TEST(contains(winnow_log_text(log.get(), WINNOW_SHOW_ALL), "vectorized"));
    BOOST_TEST((contains(shown, "spare") && !contains(shown, "vectorized")));
}

BOOST_AUTO_TEST_CASE(options_decide_what_is_an_error) {
    BOOST_TEST(winnow_log_has_errors(filter(raw).get()) == 0);
    winnow_options_set_warnings_as_errors(options, 1);
    BOOST_TEST(winnow_log_has_errors(filter(raw).get()) == 1);
    winnow_options_add_rule_text(options, "version = 1\n[[rule]]\nid = 'a'\ncheck = 'unused-variable'\nkind = 'noise'");
    BOOST_TEST(winnow_log_has_errors(filter(raw).get()) == 0);
    winnow_options_set_succeeded(options, 0);
    BOOST_TEST(winnow_log_has_errors(filter(raw).get()) == 1);
}

BOOST_AUTO_TEST_CASE(no_mistake_throws_or_crashes) {
    BOOST_TEST(winnow_options_add_rule_file(options, "absent.toml") == -1);
    BOOST_TEST(contains(winnow_last_error(), "absent.toml"));
    BOOST_TEST(winnow_options_set_succeeded(nullptr, 1) == -1);
    BOOST_TEST(winnow_filter_log(nullptr, 1, nullptr) == nullptr);
    BOOST_TEST(winnow_opencl_build_log(nullptr, nullptr, nullptr) == nullptr);
    winnow_options_set_vendor(options, "acme", "");
    BOOST_TEST(!filter(""));
    BOOST_TEST(contains(winnow_last_error(), "acme"));
    BOOST_TEST(winnow_log_text(nullptr, WINNOW_SHOW_ALL) == "");
    BOOST_TEST(winnow_entry_message(winnow_log_entry(nullptr, 0)) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
