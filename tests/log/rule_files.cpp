// The built-in rule files, and the help that whoever writes one gets.

#include <filesystem>
#include <set>

#include <winnow/error.hpp>

#include "helpers.hpp"
#include "log/packed_rules.hpp"
#include "log/rule_draft.hpp"
#include "log/text.hpp"
#include "os/files.hpp"

namespace winnow::test {
namespace {

std::string mistakes_in(std::string_view toml, log::Scrutiny scrutiny = log::Scrutiny::proof) {
    try {
        log::load_rule_file(toml, "site.toml", {}, scrutiny);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

/// The files in rules/, by the names that they have when built in.
std::vector<log::RuleFile> rules_on_disk() {
    std::vector<log::RuleFile> files;
    for (const auto& entry : std::filesystem::directory_iterator{WINNOW_RULES_FOLDER}) {
        log::Mistakes mistakes{entry.path()};
        files.push_back(log::parse_rule_file(os::read_file(entry.path(), log::max_rule_file_size),
                                             "<built-in>/" + entry.path().filename().string(), mistakes));
        mistakes.throw_if_any();
    }
    return files;
}

bool takes_effect(const log::Rule& rule, const Entry& entry) {
    return (!rule.kind || entry.rule == rule.id) && (rule.sets_check.empty() || entry.check == rule.sets_check);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(built_in_files)

BOOST_AUTO_TEST_CASE(what_is_built_in_is_what_is_in_the_folder) {
    std::set<std::string> on_disk;
    std::set<std::string> built_in;
    for (const log::RuleFile& file : rules_on_disk()) {
        on_disk.insert(log::pack(file));
    }
    for (const log::RuleFile* file : log::built_in_rules("")) {
        built_in.insert(log::pack(*file));
    }
    BOOST_TEST((on_disk == built_in));
    for (const std::string_view vendor : log::vendor_ids) {
        BOOST_TEST(log::built_in_rules(vendor).size() == 4U, vendor);
    }
}

BOOST_AUTO_TEST_CASE(every_rule_has_a_reason_and_decides_its_examples) {
    std::set<std::string> ids;
    for (const log::RuleFile& file : rules_on_disk()) {
        for (const log::Rule& rule : file.rules) {
            BOOST_TEST_INFO_SCOPE(rule.id);
            const std::string vendor = rule.vendors.empty() ? "" : rule.vendors.front();
            BOOST_TEST(ids.insert(rule.id).second);
            BOOST_TEST(rule.id.starts_with((vendor.empty() ? "common" : vendor) + '.'));
            BOOST_TEST(!rule.reason.empty());
            BOOST_TEST(!rule.examples.empty());
            for (const log::Mention& example : rule.examples) {
                BOOST_TEST(log::matches_example(rule, example.text, {}), example.text);
                BOOST_TEST(takes_effect(rule, sorted(example.text, vendor).entries().at(0)), example.text);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(no_rule_hides_its_own_example_when_a_warning_quotes_it) {
    for (const log::RuleFile& file : rules_on_disk()) {
        for (const log::Rule& rule : file.rules) {
            const std::string& text = rule.examples.at(0).text;
            const std::string line = text.substr(0, text.find('\n'));
            for (const char* heading : {"1:1:2: warning: ", "warning: a.cl:1:2: ", "a.cu(1): warning #1105-D: "}) {
                BOOST_TEST(outline(sorted(heading + line, "", {.succeeded = true})) == "warning 1", heading << line);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(no_hidden_line_takes_a_novel_line_or_a_diagnostic_with_it) {
    for (const log::RuleFile& file : rules_on_disk()) {
        for (const log::Rule& rule : file.rules) {
            const std::string vendor = rule.vendors.empty() ? "" : rule.vendors.front();
            for (const log::Mention& example : rule.examples) {
                BOOST_TEST_INFO_SCOPE(rule.id);
                // What is indented under a diagnostic with a position is a detail of that diagnostic.
                const bool has_place = sorted(example.text, vendor).entries().at(0).line != 0;
                const char* indented = has_place ? "\n   Fan 2 is slow" : "   Fan 2 is slow";
                for (const char* line : {"Fan 2 is slow", indented, "a.cl:9:1: warning: Fan 2 is slow"}) {
                    for (const std::string& raw : {example.text + '\n' + line, line + ('\n' + example.text)}) {
                        BOOST_TEST(
                            log::contains(sorted("error: bad\n\n" + raw, vendor, {.succeeded = false}).text(), "Fan 2"),
                            raw);
                    }
                }
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(mistakes)

BOOST_AUTO_TEST_CASE(each_names_its_line_and_cause) {
    const std::string head = "version = 1\n[[rule]]\nid = 'site.a'\nkind = 'noise'\n";
    const std::pair<std::string, const char*> cases[] = {
        {head + "text = 'open", "site.toml:5: error: not valid TOML"},
        {head + "text = 'a(b'", "site.toml:5: error: 'text' is not a valid regular expression (RE2): missing )"},
        {head + "mesage = 'a'", "site.toml:5: error: unknown key 'mesage': did you mean 'message'?"},
        {head + "text = 'a'\nvendor = 'intel_cpu'", ":6: error: unknown vendor 'intel_cpu': did you mean 'intel-cpu'?"},
        {head + "check = 'uninitialised'", ":5: error: unknown check 'uninitialised': did you mean 'uninitialized'?"},
        {head + "code = 177", ":5: error: 'code' must be a string"},
        {head + "text = ''", ":5: error: 'text' is empty"},
        {head + "text = 'a'\nvendor = []", ":6: error: 'vendor' is an empty list"},
        {head + "vendor = 'pocl'", ":2: error: this rule has no selector"},
        {head + "text = 'a'\nexamples = ['a',\n'ab']", ":7: error: rule 'site.a' does not match its example \"ab\""},
        {head + "text = 'a'\ncontinues = 'b'\nexamples = [\"a\\nc\"]", ":7: error: rule 'site.a' does not match"},
        {head + "text = 'a'\n[[rule]]\nid = 'site.a'\ntext = 'b'\nkind = 'noise'",
         ":6: error: the id 'site.a' is repeated: it is first used at site.toml:2"},
        {"[[rule]]\nid = 'pocl.failed'\ntext = 'a'\nkind = 'noise'", "first used at <built-in>/pocl.toml"},
        {"[[rule]]\nid = 'a'\ntext = 'a'\nkind = 'nosie'", ":4: error: unknown kind 'nosie': did you mean 'noise'?"},
        {"[[rule]]\nid = 'a'\ntext = 'a'", ":1: error: this rule does nothing"},
        {"[[rule]]\ntext = 'a'\nkind = 'noise'", ":1: error: this rule has no id"},
        {"[rule]\nid = 'a'", ":1: error: 'rule' must be a list of tables"},
        {"[[rules]]\nid = 'a'", ":1: error: unknown key 'rules': did you mean 'rule'?"},
        {"disable = ['intel-cpu.not-vectorised']", "did you mean 'intel-cpu.not-vectorized'?"},
        {"\nversion = 2\nnew_key = 1", "site.toml:2: error: format version 2 is newer than this winnow"},
        {"\n[" + std::string(501, '.') + "]", ":2: error: this line has more than the limit of 500 dots"},
        {std::string(log::max_rule_file_size + 1, '#'), "larger than the limit of 1 MiB"},
    };
    for (const auto& [toml, cause] : cases) {
        const std::string found = mistakes_in(toml);
        BOOST_TEST(found.find(cause) != std::string::npos, "wanted " << cause << ", got " << found);
        BOOST_TEST(found.find('\n') == std::string::npos, "one mistake gave " << found);
    }
}

BOOST_AUTO_TEST_CASE(all_are_reported_together_in_order) {
    BOOST_TEST(mistakes_in("[[rule]]\nid = 'a'\nvendor = 'pcol'\nknid = 'noise'") ==
               "site.toml:3: error: unknown vendor 'pcol': did you mean 'pocl'?\n"
               "site.toml:4: error: unknown key 'knid': did you mean 'kind'?");
}

BOOST_AUTO_TEST_CASE(a_file_may_disable_a_rule_that_this_machine_lacks) {
    BOOST_TEST(mistakes_in("disable = ['site.banner']", log::Scrutiny::load) == "");
    BOOST_TEST(mistakes_in("disable = ['site.banner']", log::Scrutiny::proof) != "");
    BOOST_TEST(mistakes_in("disable = ['pocl.banner']", log::Scrutiny::load) != "");
}

BOOST_AUTO_TEST_CASE(a_file_as_people_save_it_has_none) {
    BOOST_TEST(mistakes_in("\xEF\xBB\xBFversion = 1\r\n[[rule]]\r\nid = 'site.größe'\r\ntext = 'Größe \\d+'\r\n"
                           "kind = 'noise'\r\nexamples = ['Größe 3']\r\n") == "");
}

BOOST_AUTO_TEST_CASE(a_drafted_rule_hides_its_line_and_no_other) {
    const log::RuleSet built_in{"pocl", "", {}};
    log::RuleDrafts drafts{built_in};
    std::string raw;
    for (const std::string& line : {std::string{R"(it's "1.5" (a|b) [c]* \d)"}, std::string{"caf\xE9\t\a"},
                                    std::string{"  ***"}, std::string{"---"}, std::string(999, 'x')}) {
        drafts.add(line, "pocl");
        raw += line + '\n';
    }
    BOOST_TEST(mistakes_in(drafts.toml()) == "");
    BOOST_TEST(sorted(raw + R"(it's "20.25" (a|b) [c]* \d)" + "\nit's other", "pocl", {}, drafts.toml()).text() ==
               "it's other\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
