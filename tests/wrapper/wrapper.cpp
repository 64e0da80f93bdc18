// `winnow run` around a raw application, on each real driver.

#include <csignal>
#include <fstream>
#include <random>

#include "support/devices.hpp"
#include "support/process.hpp"

namespace winnow::test {
namespace {

namespace fs = std::filesystem;

const std::string clean = "kernel void k(global int* x) {\n    x[0] = 42;\n}\n";
const std::string warned = "kernel void k(global int* x) {\n    x[0] == 1;\n    x[0] = 42;\n}\n";
const std::string with_spare = "kernel void k(global int* x) {\n    int spare;\n    x[0] = 42;\n}\n";
const std::string broken = "kernel void k(global int* x) {\n    x[0] = absent;\n}\n";

const fs::path programs = fs::canonical("/proc/self/exe").parent_path();

std::size_t count(std::string_view text, std::string_view part) {
    const std::size_t at = text.find(part);
    return at == std::string_view::npos ? 0 : 1 + count(text.substr(at + part.size()), part);
}

struct Job {
    const Device& device;
    std::string source;
    std::string how = "build";
    std::string options{};
    std::string program = "test_raw_linked";

    [[nodiscard]] Finished wrapped() const { return run("winnow", {"run", "--", programs / program}); }
    [[nodiscard]] Finished bare() const { return run(program, {}); }

private:
    [[nodiscard]] Finished run(const std::string& first, std::vector<std::string> words) const {
        const Folder folder;
        words.insert(words.end(), {device.info().name, how, folder.write("k.cl", source), options});
        Finished result = Process{first, words}.wait();
        BOOST_TEST(result.status == 0, result.out << result.err);
        return result;
    }
};

/// A text that no driver has in its cache.
std::string unique(const std::string& source) {
    return source + "constant uint nonce = " + std::to_string(std::random_device{}()) + "u;\n" +
           "kernel void uses_it(global uint* x) { *x = nonce; }\n";
}

struct SiteRule : Folder {
    Variable variable;

    SiteRule(const std::string& check, const std::string& kind)
        : variable{"WINNOW_RULES", write("site.toml", "version = 1\n[[rule]]\nid = \"site\"\ncheck = \"" + check +
                                                          "\"\nkind = \"" + kind + "\"\n")} {}
};

void check_warned_once(const Finished& result, const std::string& line = "2") {
    BOOST_TEST(result.err.starts_with("<source>:" + line + ":10: warning: "), result.err);
    BOOST_TEST(contains(result.err, line + " |     x[0] == 1;\n"));
    BOOST_TEST(count(result.err, "warning") == 1U, result.err);
    BOOST_TEST(contains(result.out, "succeeded [" + result.err + "]"));
    BOOST_TEST(result.out.ends_with("]\nvalue 42\n"), result.out);
    BOOST_TEST(count(result.out, "context ") == 0U, result.out);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(wrapper)

BACKEND_TEST(a_clean_kernel_has_an_empty_log_however_it_is_built, "opencl") {
    const std::pair<std::string, std::string> ways[] = {
        {"build", "build 0 succeeded []\n"},
        {"build+callback", "build called back succeeded []\n"},
        {"binary", "build 0 succeeded []\nbuild 0 succeeded []\n"},
        {"link", "compile 0 succeeded []\nlink 0 succeeded []\n"},
        {"link+callback", "compile called back succeeded []\nlink called back succeeded []\n"}};
    for (const auto& [how, steps] : ways) {
        const Finished result = Job{device, clean, how}.wrapped();
        BOOST_TEST(result.out + result.err == steps + "value 42\n");
    }
}

BACKEND_TEST(a_warning_is_shown_once_with_its_line, "opencl") {
    for (const char* how : {"twice", "build+callback", "link", "link+callback"}) {
        BOOST_TEST_CONTEXT(how) {
            check_warned_once(Job{device, unique(warned), how}.wrapped());
        }
    }
}

BACKEND_TEST(the_loader_may_be_opened_at_run_time, "opencl") {
    check_warned_once(Job{.device = device, .source = warned, .program = "test_raw_opened"}.wrapped());
}

BACKEND_TEST(the_drivers_own_cache_loses_and_moves_no_warning, "opencl") {
    const std::string source = unique(warned);
    BOOST_TEST(contains(Job{device, source}.bare().out, "value 42"));
    check_warned_once(Job{device, source}.wrapped());
    check_warned_once(Job{device, "// A comment.\n" + source}.wrapped(), "3");
}

BACKEND_TEST(a_failed_build_keeps_its_cause_whatever_is_set, "opencl") {
    const Variable show{"WINNOW_SHOW", "none"};
    const Folder folder;
    const Variable rules{
        "WINNOW_RULES",
        folder.write("all.toml", "version = 1\n[[rule]]\nid = \"a\"\nmessage = '.*'\nkind = \"noise\"\n")};
    const Finished result = Job{device, broken}.wrapped();
    BOOST_TEST(contains(result.out, "build -11 failed [<source>:2:12: error: use of undeclared identifier 'absent'"));
    BOOST_TEST(contains(result.out, "2 |     x[0] = absent;\n"));
    BOOST_TEST(result.err.empty(), result.err);
}

BACKEND_TEST(a_rule_can_hide_a_warning, "opencl") {
    const SiteRule rule{"unused-value", "noise"};
    const Finished result = Job{device, warned}.wrapped();
    BOOST_TEST(result.out + result.err == "build 0 succeeded []\nvalue 42\n");
}

BACKEND_TEST(a_rule_can_fail_a_build_for_a_warning_that_is_off, "opencl") {
    const SiteRule rule{"unused-variable", "error"};
    for (const auto& [how, outcome] : {std::pair{"build", "build -11"}, {"build+callback", "build called back"}}) {
        const Finished result = Job{device, with_spare, how}.wrapped();
        BOOST_TEST(result.err.starts_with("<source>:2:9: error: unused variable 'spare'"), result.err);
        BOOST_TEST(result.out == outcome + (" failed [" + result.err + "]\nkernel -45\n"));
    }
    const Finished linked = Job{device, with_spare, "link"}.wrapped();
    BOOST_TEST(contains(linked.out, "compile -15 failed [<source>:2:9: error: "));
    BOOST_TEST(contains(linked.out, "link -59 "));
}

BACKEND_TEST(a_failed_link_calls_back_as_it_does_without_winnow, "opencl") {
    const Job job{device, "int absent(void);\nkernel void k(global int* x) { *x = absent(); }", "link+callback"};
    const Finished bare = job.bare();
    if (!contains(bare.out, "link called back failed")) {
        skip("this driver does not call back with a failure");
    }
    const Finished result = job.wrapped();
    BOOST_TEST(contains(result.out, "link called back failed ["));
    if ((bare.out + bare.err).find("absent") != std::string::npos) {  // NVIDIA returns no program, and so no log.
        BOOST_TEST(contains(result.out + result.err, "absent"));
    }
}

BACKEND_TEST(a_warning_in_a_header_has_its_line, "opencl") {
    const fs::path header = fs::temp_directory_path() / ("winnow-" + std::to_string(std::random_device{}()) + ".h");
    std::ofstream{header} << "void idle(int n) {\n    n == 1;\n}\n";
    const Finished on_disk = Job{device, "#include \"" + header.string() + "\"\n" + clean}.wrapped();
    fs::remove(header);
    BOOST_TEST(contains(on_disk.err, header.string() + ":2:7: warning: "));
    BOOST_TEST(contains(on_disk.err, "2 |     n == 1;\n"));

    const Finished embedded = Job{device, "#define IDLE\n#include \"embedded.h\"\n" + clean, "link"}.wrapped();
    BOOST_TEST(embedded.err.starts_with("embedded.h:3:22: warning: "), embedded.err);
    BOOST_TEST(contains(embedded.err, "3 | void idle(int n) { n == 1; }\n"));
}

BACKEND_TEST(all_warnings_can_be_turned_on, "opencl") {
    BOOST_TEST((Job{device, with_spare}.wrapped().err.empty()));
    const Variable all{"WINNOW_WARNINGS", "all"};
    const std::string includes = "#include \"embedded.h\"\nkernel void k(global int* x) { int spare; *x = EMBEDDED; }";
    for (const Job& job : {Job{device, with_spare, "build", "-Werror"}, Job{device, with_spare, "build+callback"},
                           Job{device, includes, "link"}}) {
        const Finished result = job.wrapped();
        BOOST_TEST((result.err.starts_with("<source>:2:") && count(result.err, "warning") == 1), result.err);
        BOOST_TEST(contains(result.err, "warning: unused variable 'spare'"));
        BOOST_TEST(result.out.ends_with("]\nvalue 42\n"), result.out);
    }
    const Finished of_function = Job{device, "static int idle(void) { return 0; }\n" + clean}.wrapped();
    BOOST_TEST(contains(of_function.err, "<source>:1:12: warning: unused function 'idle'"));
    BOOST_TEST((Job{device, clean}.wrapped().err.empty()));
}

BACKEND_TEST(the_level_applies_to_stderr_and_to_the_log, "opencl") {
    const Variable show{"WINNOW_SHOW", "none"};
    const Finished result = Job{device, warned}.wrapped();
    BOOST_TEST(result.out + result.err == "build 0 succeeded []\nvalue 42\n");
}

BACKEND_TEST(a_site_turns_it_on_by_environment_and_keeps_a_journal, "opencl") {
    const Folder journal;
    const Variable kept{"WINNOW_JOURNAL", journal.path()};
    const char* const others = std::getenv("LD_PRELOAD");
    const Variable preload{"LD_PRELOAD", (programs / WINNOW_WRAPPER_FOLDER / "libwinnow_preload.so ").string() +
                                             (others != nullptr ? others : "")};
    check_warned_once(Job{device, unique(warned)}.bare());
    const std::string record = read(*fs::directory_iterator{journal.path()});
    check_warned_once(Job{device, warned}.wrapped());
    BOOST_TEST(contains(record, "vendor: " + device.info().vendor + "\ndriver: " + device.info().driver_version +
                                    "\napplication: test_raw_linked\n"));
    BOOST_TEST((contains(record, "result unused") || !logs_warnings(device.info().vendor)));
}

BACKEND_TEST(a_program_that_uses_winnow_is_not_filtered_twice, "opencl") {
    const Folder folder;
    const Variable no_cache{"WINNOW_CACHE", "off"};
    std::vector<std::string> words{"build", folder.write("k.cl", warned), "--device", device.info().id};
    const Finished bare = Process{"winnow", words}.wait();
    words.insert(words.begin(), {"run", programs / "winnow"});
    const Finished wrapped = Process{"winnow", words}.wait();
    BOOST_TEST(wrapped.out + wrapped.err == bare.out);
}

BOOST_AUTO_TEST_CASE(the_program_gets_its_arguments_and_gives_its_status) {
    const Finished result =
        Process{"winnow",
                {"run", "--", "sh", "-c", R"(cat; printf '<%s>' "$@"; exit 7)", "sh", "--help", "", "--", "a b"},
                "in"}
            .wait();
    BOOST_TEST(result.status == 7);
    BOOST_TEST(result.out + result.err == "in<--help><><--><a b>");
    BOOST_TEST(Process("winnow", {"run", "sh", "-c", "kill -TERM $$"}).wait().status == -SIGTERM);
}

BOOST_AUTO_TEST_CASE(a_mistake_is_named_before_the_program_starts) {
    const Finished absent = Process{"winnow", {"run", "--", "no such program"}}.wait();
    BOOST_TEST(absent.status == 127);
    BOOST_TEST(contains(absent.err, "cannot run 'no such program'"));
    BOOST_TEST(Process("winnow", {"run", "--", "/"}).wait().status == 126);
    BOOST_TEST(Process("winnow", {"run"}).wait().status == 2);

    const Variable show{"WINNOW_SHOW", "loud"};
    const Finished wrong = Process{"winnow", {"run", "--", "echo", "started"}}.wait();
    BOOST_TEST((wrong.status == 2 && wrong.out.empty()));
    BOOST_TEST(contains(wrong.err, "WINNOW_SHOW"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
