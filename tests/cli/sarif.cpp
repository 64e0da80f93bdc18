// What the SARIF specification and GitHub's code scanning require.

#include <set>

#include <nlohmann/json.hpp>

#include "shell.hpp"

namespace winnow::test {
namespace {

using nlohmann::json;

struct Sarif : Shell {
    [[nodiscard]] json run_for(const std::string& raw, const std::string& flags = "") const {
        write("build.log", raw);
        return json::parse(run("winnow filter build.log --format sarif --show all " + flags).out)["runs"][0];
    }

    [[nodiscard]] json place_of(const std::string& raw, const std::string& flags = "") const {
        return run_for(raw, flags)["results"].back()["locations"][0]["physicalLocation"];
    }

    [[nodiscard]] std::set<std::string> fingerprints_of(const std::string& raw) const {
        std::set<std::string> all;
        const json sarif = run_for(raw);
        for (const json& result : sarif["results"]) {
            all.insert(result["partialFingerprints"]["primaryLocationLineHash"].get<std::string>());
        }
        return all;
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sarif, Sarif)

BOOST_AUTO_TEST_CASE(every_rule_is_described) {
    const json sarif =
        run_for("a.cl:1:1: warning: unused variable 'n'\na.cu(1): warning #9999-D: odd\nerror:\nWho knows\nDone.");
    const json& rules = sarif["tool"]["driver"]["rules"];
    BOOST_TEST_REQUIRE(rules.size() == 5U);
    for (const json& rule : rules) {
        for (const char* key : {"shortDescription", "fullDescription", "help"}) {
            BOOST_TEST(!rule.at(key).at("text").get<std::string>().empty());
        }
    }
    BOOST_TEST(rules.back()["shortDescription"]["text"] == "A variable is never used.");
    BOOST_TEST(sarif["results"][2]["message"]["text"] == "error");
    BOOST_TEST(!sarif["results"][3].contains("kind"));
    BOOST_TEST((sarif["results"][4]["level"] == "none" && sarif["results"][4]["kind"] == "informational"));
}

BOOST_AUTO_TEST_CASE(a_result_with_no_position_is_in_the_source_or_else_the_log) {
    write("k.cl", "");
    const json in_log = place_of("Done.\nerror: bad");
    BOOST_TEST((in_log["artifactLocation"]["uri"] == "build.log" && in_log["region"]["startLine"] == 2));
    const json in_source = place_of("Done.\nerror: bad", "--source k.cl");
    BOOST_TEST((in_source["artifactLocation"]["uri"] == "k.cl" && in_source["region"]["startLine"] == 1));
    BOOST_TEST(place_of("", "--status failed")["region"]["startLine"] == 1);
}

BOOST_AUTO_TEST_CASE(any_name_is_a_uri_and_relative_if_it_can_be) {
    write("real/k.cl", "");
    std::filesystem::create_directory_symlink("real", path("link"));
    const std::vector<std::pair<std::string, std::string>> names = {{path("src/k.cl"), "src/k.cl"},
                                                                    {"./a/../k#1%.cl", "k%231%25.cl"},
                                                                    {"link/k.cl", "real/k.cl"},
                                                                    {"/usr/x/../k.h", "file:///usr/k.h"},
                                                                    {R"(C:\a b\k.cl)", "file:///C:/a%20b/k.cl"},
                                                                    {"file:k.cl", "file%3Ak.cl"}};
    for (const auto& [name, uri] : names) {
        BOOST_TEST(place_of(name + ":1:1: error: bad")["artifactLocation"]["uri"] == uri);
    }
}

BOOST_AUTO_TEST_CASE(a_message_has_no_placeholder_and_no_link) {
    const json result = run_for("a.cl:1:1: error: {0} in f[2](1)\na.cl:2:1: note: to match '{' in a[2]")["results"][0];
    BOOST_TEST(result["message"]["text"] == R"({{0}} in f\[2\](1))");
    BOOST_TEST(result["relatedLocations"][0]["message"]["text"] == "to match '{{' in a[2]");
}

BOOST_AUTO_TEST_CASE(fingerprints_differ_and_outlast_a_move) {
    const auto before = fingerprints_of("a.cl:1:1: warning: odd\nx;\n^\na.cl:2:1: warning: odd\nx;\n^\nHeap at 0x10");
    BOOST_TEST(before.size() == 3U);
    BOOST_TEST(before ==
               fingerprints_of("Heap at 0xff\na.cl:7:3: warning: odd\n  x;\n  ^\na.cl:9:1: warning: odd\nx;\n^"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
