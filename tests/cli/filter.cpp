// `winnow filter` and `winnow rules`, run as people run them.

#include <nlohmann/json.hpp>

#include "shell.hpp"

namespace winnow::test {
namespace {

using nlohmann::json;

const std::string shown =
    "my größe.cl:3:13: warning: unused variable 'n' [unused-variable]\n"
    "    3 | /* π */ int n;\n"
    "      |            ^\n";

struct WithLog : Shell {
    WithLog() {
        write("build.log",
              "Compilation started\nmy größe.cl:3:13: warning: unused variable 'n'\n/* π */ int n;\n           ^\n"
              "Kernel \"k\" was not vectorized\nremark: <unknown>:0:0: Kernel was 8-way vectorized\nDone.");
    }

    void write_rule(std::string_view file, const std::string& id, const std::string& kind) const {
        write(file, "version = 1\n[[rule]]\nid = '" + id + "'\ncheck = 'unused-variable'\nkind = '" + kind + "'\n");
    }
};

boost::test_tools::assertion_result runs_under_a_cap(boost::unit_test::test_unit_id /*test*/) {
    boost::test_tools::assertion_result runs{Shell{}.run("ulimit -d 65000; winnow --version").status == 0};
    runs.message() << "winnow does not start with its memory capped, as under a sanitizer";
    return runs;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(filter, WithLog)

BOOST_AUTO_TEST_CASE(it_reads_a_file_or_stdin) {
    for (const char* command :
         {"winnow filter build.log", "winnow filter - <build.log", "cat build.log | winnow filter"}) {
        const Run result = run(command);
        BOOST_TEST(result.status == 0);
        BOOST_TEST(result.out == shown);
        BOOST_TEST(result.err == "");
    }
}

BOOST_AUTO_TEST_CASE(the_exit_status_says_whether_the_log_shows_an_error) {
    BOOST_TEST(run("echo 'error: bad' | winnow filter").status == 1);
    BOOST_TEST(run("echo 'error: bad' | winnow filter --status ok").status == 0);
    BOOST_TEST(run("winnow filter --status failed").status == 1);
    BOOST_TEST(run("winnow filter").status == 0);
}

BOOST_AUTO_TEST_CASE(the_flag_sets_the_level_before_the_variable) {
    BOOST_TEST(run("WINNOW_SHOW=none winnow filter build.log").out == "");
    BOOST_TEST(contains(run("WINNOW_SHOW=none winnow filter build.log --show remarks").out, "was not vectorized"));
}

BOOST_AUTO_TEST_CASE(json_holds_every_entry) {
    const json entries = json::parse(run("winnow filter build.log --show none --format json").out).at("entries");
    BOOST_TEST_REQUIRE(entries.size() == 5U);
    BOOST_TEST(entries[1] == json::parse(R"({"kind": "warning", "message": "unused variable 'n'", "file": "my größe.cl",
        "line": 3, "column": 13, "code": null, "check": "unused-variable", "rule": "common.unused-variable",
        "first_line": 2, "last_line": 4, "excerpt": "/* π */ int n;", "facts": {}, "notes": []})"));
    BOOST_TEST(entries[0]["line"].is_null());
    BOOST_TEST(entries[2]["facts"] == json::parse(R"({"kernel": "k"})"));
    BOOST_TEST(entries[3]["facts"] == json::parse(R"({"vector_width": 8})"));
}

BOOST_AUTO_TEST_CASE(json_is_valid_whatever_the_log_holds) {
    write("odd.log", "warning: \"caf\xE9\" \\ \a");
    BOOST_TEST(json::parse(run("winnow filter odd.log --format json").out)["entries"][0]["message"] ==
               "\"caf\xEF\xBF\xBD\" \\ \a");
    BOOST_TEST(json::parse(run("winnow filter --format json").out)["entries"] == json::array());
}

BOOST_AUTO_TEST_CASE(sarif_has_a_result_for_each_shown_entry) {
    const json sarif = json::parse(run("winnow filter build.log --format sarif").out);
    BOOST_TEST(sarif["version"] == "2.1.0");
    const json& results = sarif["runs"][0]["results"];
    BOOST_TEST_REQUIRE(results.size() == 1U);
    BOOST_TEST(results[0]["ruleId"] == sarif["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
    BOOST_TEST(results[0]["level"] == "warning");
    BOOST_TEST(results[0]["locations"][0]["physicalLocation"] == json::parse(R"({
        "artifactLocation": {"uri": "my%20gr%C3%B6%C3%9Fe.cl", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 3, "startColumn": 12, "endLine": 3, "endColumn": 13}})"));
}

BOOST_AUTO_TEST_CASE(werror_fails_on_a_warning_alone) {
    BOOST_TEST(run("winnow filter -Werror build.log --status ok").status == 1);
    BOOST_TEST(run("echo 'Who knows' | winnow filter -Werror").status == 0);
}

BOOST_AUTO_TEST_CASE(the_source_gives_its_name_and_its_lines) {
    write("my k.cl", "kernel void k() {\r\n    int n;\r\n}\r\n");
    write("pocl.log", "warning: /tmp/kcache/tempfile_Ab3dEf.cl:2:9: unused variable 'n'");
    BOOST_TEST(run("winnow filter pocl.log --source 'my k.cl'").out ==
               "my k.cl:2:9: warning: unused variable 'n' [unused-variable]\n    2 |     int n;\n      |         ^\n");
    refuses("winnow filter pocl.log --source absent.cl", "cannot read 'absent.cl'");
}

BOOST_AUTO_TEST_CASE(several_logs_are_named_and_one_that_is_missing_stops_no_other) {
    write("bad.log", "error: bad");
    write("clean.log", "Done.");
    const Run text = run("winnow filter bad.log clean.log build.log");
    BOOST_TEST(text.status == 1);
    BOOST_TEST(text.out == "In bad.log:\nerror: bad\nIn build.log:\n" + shown);

    const Run result = run("winnow filter absent.log bad.log clean.log --format json");
    BOOST_TEST((result.status == 2 && contains(result.err, "cannot read 'absent.log'")));
    const json logs = json::parse(result.out);
    BOOST_TEST_REQUIRE(logs.size() == 2U);
    BOOST_TEST((logs[0]["file"] == "bad.log" && logs[0]["succeeded"] == false && logs[1]["succeeded"] == true));
}

BOOST_AUTO_TEST_CASE(a_saved_log_is_read_or_its_encoding_is_named) {
    BOOST_TEST(run("sed 's/^/[0] /' build.log | winnow filter").out == shown);
    BOOST_TEST(run("echo '[0] error: k.cl:2:5: bad' | winnow filter").status == 1);
    BOOST_TEST(run(R"(printf '0: error: a\n1: Done.\n0:   b\n' | winnow rules explain | cut -c 1-23)").out ==
               "   1  error    error: a\n   3  \"          b\n   2  noise    Done.  <\n");
    refuses("iconv -f UTF-8 -t UTF-16 build.log >wide.log; winnow filter wide.log", "'wide.log': the log is in UTF-16");
}

BOOST_AUTO_TEST_CASE(colour_is_for_terminals_that_want_it) {
    const std::string on_terminal = "script -qc 'winnow filter build.log' /dev/null";
    BOOST_TEST(contains(run("TERM=xterm " + on_terminal).out, "\x1B[1;35mwarning:"));
    BOOST_TEST(contains(run("TERM=xterm NO_COLOR=1 " + on_terminal).out, "13: warning: unused"));
}

BOOST_AUTO_TEST_CASE(wrong_usage_is_named) {
    refuses("winnow", "subcommand");
    refuses("winnow fitler", "fitler");
    refuses("winnow filter --vendor intel_cpu", "did you mean 'intel-cpu'?");
    refuses("winnow filter --format xml", "use one of text, json, sarif");
    refuses("WINNOW_SHOW=everything winnow filter", "WINNOW_SHOW is 'everything'");
    refuses("winnow filter absent.log", "cannot read 'absent.log': No such file");
    refuses("winnow filter .", "Is a directory");
    refuses("winnow filter build.log >/dev/full", "cannot write to stdout");
    refuses("truncate -s 129M huge.log && winnow filter huge.log", "limit of 128 MiB");
}

BOOST_AUTO_TEST_CASE(a_large_log_takes_at_most_five_times_its_size, *boost::unit_test::precondition(runs_under_a_cap)) {
    // Each log has 16 MB. The cap counts what is allocated, and not the code that is mapped.
    const std::string cap = "ulimit -d 80000; ";
    for (const char* shape :
         {R"(seq -f 'a.cl:%.0f:9: warning: unused variable' 999999)", R"(yes 'Linking started')",
          R"(echo 'a.cl:1:1: error: bad'; yes 'a.cl:2:1: note: a candidate, and so on')", "yes `printf %0100000d 7`"}) {
        BOOST_TEST_REQUIRE(run(std::string{"("} + shape + ") | head -c 16000000 >large.log").status == 0);
        for (const char* format : {"text", "json", "sarif"}) {
            const Run result = run(cap + "winnow filter large.log >/dev/null --format " + format);
            BOOST_TEST((result.status <= 1 && result.err.empty()), shape << " as " << format << ": " << result.err);
        }
    }
}

BOOST_AUTO_TEST_CASE(so_does_a_log_of_several_ranks, *boost::unit_test::precondition(runs_under_a_cap)) {
    const Run result = run(R"sh(yes "$(printf '[%d] Options used by backend compiler: %0200d\n' 1 0 0 0)" |)sh"
                           "head -n 66000 >large.log; ulimit -d 80000; winnow filter large.log");
    BOOST_TEST((result.status == 0 && result.out.empty()), result.err);
}

BOOST_AUTO_TEST_CASE(running_out_of_memory_is_named, *boost::unit_test::precondition(runs_under_a_cap)) {
    refuses("truncate -s 100M large.log; ulimit -d 65000; winnow filter large.log",
            "ran out of memory: raise the limit");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(rules, WithLog)

BOOST_AUTO_TEST_CASE(each_layer_overrides_those_before_it) {
    const auto winner = [&](const std::string& variable, const std::string& flags) {
        return json::parse(run(variable + " winnow filter build.log --format json " + flags).out)["entries"][1]["rule"];
    };
    write_rule("config/winnow/rules.d/20-late.toml", "user.late", "noise");
    write_rule("config/winnow/rules.d/10-early.toml", "user.early", "remark");
    write("config/winnow/rules.d/README", "not TOML");
    write_rule("folder/a.toml", "variable.folder", "warning");
    write_rule("one.toml", "variable.file", "noise");
    write_rule("flag.toml", "flag", "error");
    BOOST_TEST(winner("", "") == "user.late");
    BOOST_TEST(winner("WINNOW_RULES=folder", "") == "variable.folder");
    BOOST_TEST(winner("WINNOW_RULES=folder::one.toml", "") == "variable.file");
    BOOST_TEST(winner("WINNOW_RULES=folder:one.toml", "--rules flag.toml") == "flag");
    BOOST_TEST(run("winnow filter --rules flag.toml build.log --status ok").status == 1);
}

BOOST_AUTO_TEST_CASE(a_rule_for_a_driver_waits_for_its_version) {
    write("old.toml", "[[rule]]\nid = 'old'\ndriver = '^18\\.'\nkind = 'noise'");
    BOOST_TEST(run("winnow filter build.log --rules old.toml").out == shown);
    BOOST_TEST(run("winnow filter build.log --rules old.toml --driver 18.1").out == "");
}

BOOST_AUTO_TEST_CASE(any_broken_file_stops_the_command) {
    write_rule("bad.toml", "bad", "nosie");
    refuses("winnow filter build.log --rules bad.toml", "bad.toml:5: error: unknown kind 'nosie'");
    refuses("WINNOW_RULES=bad.toml winnow filter build.log", "bad.toml:5: ");
    refuses("WINNOW_RULES=absent.toml winnow rules list", "WINNOW_RULES: cannot read 'absent.toml'");
}

BOOST_AUTO_TEST_CASE(check_goes_through_every_file) {
    write_rule("bad.toml", "bad", "nosie");
    write_rule("good.toml", "good", "noise");
    write_rule("twin.toml", "good", "noise");
    const Run result = run("winnow rules check bad.toml good.toml twin.toml");
    BOOST_TEST(result.status == 2);
    BOOST_TEST(result.out == "good.toml: ok, 1 rule\n");
    BOOST_TEST(contains(result.err, "bad.toml:5: "));
    BOOST_TEST(contains(result.err, "twin.toml:2: error: the id 'good' is repeated: it is first used at good.toml:2"));
    BOOST_TEST(run("WINNOW_RULES=./good.toml winnow rules check good.toml").status == 0);
}

BOOST_AUTO_TEST_CASE(check_takes_a_new_version_of_a_deployed_file) {
    const std::string sets_check = "[[rule]]\nid = 'site.heat'\ntext = 'Hot'\nsets_check = 'hot'\n";
    const std::string uses_check = "[[rule]]\nid = 'site.show'\ncheck = 'hot'\nkind = 'warning'\n";
    write("old/a.toml", sets_check);
    write("old/b.toml", uses_check);
    write("new/a.toml", sets_check + "[[rule]]\nid = 'site.more'\ntext = 'Cold'\nkind = 'noise'\n");
    write("new/b.toml", uses_check);
    BOOST_TEST(run("WINNOW_RULES=old winnow rules check new").out ==
               "new/a.toml: ok, 2 rules, in place of old/a.toml\nnew/b.toml: ok, 1 rule, in place of old/b.toml\n");

    // It must stand without the version that it replaces, and may take no built-in rule's id.
    write("lean.toml", "[[rule]]\nid = 'site.heat'\ncheck = 'hot'\nkind = 'noise'\n");
    refuses("WINNOW_RULES=old winnow rules check lean.toml", "unknown check 'hot'");
    write_rule("taken.toml", "pocl.failed", "noise");
    refuses("WINNOW_RULES=old winnow rules check taken.toml", "is repeated");
    refuses("WINNOW_RULES=old:new winnow rules check new/a.toml", "is repeated: it is first used at old/a.toml");
}

BOOST_AUTO_TEST_CASE(list_shows_where_each_rule_is_from) {
    write("off.toml", "disable = ['pocl.recursion']");
    const std::string list = run("winnow rules list --vendor pocl --rules off.toml | tr -s ' '").out;
    BOOST_TEST(contains(list, "pocl.failed summary <built-in>/pocl.toml:"));
    BOOST_TEST(contains(list, "pocl.recursion disabled by off.toml"));
    BOOST_TEST(!contains(list, "intel-cpu."));
}

BOOST_AUTO_TEST_CASE(what_explain_offers_can_be_pasted) {
    write("site.log", "Licensed to Example Lab (seat 12)\nDone.\n");
    const std::string explained = run("winnow rules explain site.log --vendor intel-cpu").out;
    BOOST_TEST(contains(explained, "1  unknown  Licensed to Example Lab (seat 12)  <- no rule\n"));
    BOOST_TEST(contains(explained, "2  noise    Done.  <- intel-cpu.progress (<built-in>/intel-cpu.toml:"));
    write("site.toml", explained.substr(explained.find("[[rule]]")));
    BOOST_TEST(run("winnow rules check site.toml && winnow filter site.log --rules site.toml").out ==
               "site.toml: ok, 1 rule\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
