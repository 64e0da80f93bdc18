// The rules that winnow drafts for groups of unknown lines.

#include <random>

#include <fmt/core.h>

#include "helpers.hpp"
#include "log/rule_draft.hpp"
#include "log/text.hpp"
#include "support/checks.hpp"

namespace winnow::test {
namespace {

log::RuleDrafts drafts_for(const std::vector<std::string>& lines) {
    log::RuleDrafts drafts{log::RuleSet{"", "", {}}};
    for (const std::string& line : lines) {
        drafts.add(line, "pocl");
    }
    return drafts;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(drafts)

BOOST_AUTO_TEST_CASE(lines_that_differ_in_values_share_the_narrowest_rule) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> groups = {
        {{"Heap at 0x7f3a1c000"}, "Heap at 0x[0-9a-fA-F]+"},
        {{"Seat 12 of sm_90", "Seat 7 of sm_100"}, R"(Seat \d+ of sm_\d+)"},
        {{"Took   9 ms", "Took 10.5 ms", "Took -1 ms"}, R"(Took\s*-?\d[\d.,]* ms)"},
        {{"Hash 9f86d081", "Hash 12345678", "Hash deadbeef"}, "Hash [0-9a-fA-F]+"},
        {{"Wrote /tmp/a-Xy/k.bc.", R"(Wrote C:\Temp\k.bc.)", "Wrote out/k.ll.", "Wrote k.o."},
         R"(Wrote \S*[./\\]\S*\.)"},
        {{"Read and/or '/home/a b/k'", "Read and/or '/c'"}, R"(Read and/or '[^'\"]+')"},
    };
    for (const auto& [lines, pattern] : groups) {
        const log::RuleDrafts drafts = drafts_for(lines);
        BOOST_TEST(drafts.ranked().size() == 1U, lines.front());
        BOOST_TEST(contains(drafts.toml(), pattern));
    }
    BOOST_TEST(drafts_for({"Pass a: 1", "Pass b: 1", "Pass a: ok"}).ranked().size() == 3U);
}

BOOST_AUTO_TEST_CASE(drafts_pass_the_check_and_hide_every_line) {
    // clang-format off
    const std::vector<std::string> pieces = {
        "Word", "x", " ", "   ", "\t", "7", "1.5", "-", "0x", "7f3a1c00", "/", "/tmp/a", "C:\\", ".cl", ".", "'", "\"", "(", "]",
        "*", "\\d", "\xE9", "\xC3\xA9", "\a", std::string(300, 'z'), std::string(300, '.')};
    // clang-format on
    std::mt19937 random{1};
    for (int round = 0; round < 20; ++round) {
        std::vector<std::string> lines;
        std::string raw;
        while (lines.size() < 40) {
            std::string line = "Q";
            for (auto count = random() % 7; count > 0; --count) {
                line += pieces[random() % pieces.size()];
            }
            raw += lines.emplace_back(log::trim_right(line)) + '\n';
        }
        const std::string toml = drafts_for(lines).toml();
        log::load_rule_file(toml, "site.toml", {}, log::Scrutiny::proof);
        BOOST_TEST_REQUIRE(sorted(raw, "pocl", {.is_from_driver = true}, toml).text() == "");
    }
}

BOOST_AUTO_TEST_CASE(drafts_stop_where_a_rule_file_is_full) {
    const std::string toml = drafts_for({"Rare", "Often 1", "Often 2"}).toml(200);
    BOOST_TEST((toml.size() <= 200 && log::contains(toml, "Often") && !log::contains(toml, "Rare")), toml);
}

BOOST_AUTO_TEST_CASE(a_line_with_no_word_gets_a_rule_for_itself_alone) {
    const std::string toml = drafts_for({"/opt/a.cl", "12345"}).toml();
    BOOST_TEST(contains(toml, R"(text = '/opt/a\.cl')"));
    BOOST_TEST(contains(toml, "text = '12345'"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
