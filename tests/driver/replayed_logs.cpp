// Xeon Phi, and drivers whose logs mislead. The hardware is replayed, not run.

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <boost/test/unit_test.hpp>

#include "child.hpp"
#include "icd/script.hpp"

namespace winnow::test {
namespace {

constexpr int build_failure = -11;

std::string build_and_run() {
    const Device device = Device::select("opencl");
    const Program program = device.build(scale_source());
    return std::string{scales(device, program) ? "right" : "wrong"} +
           (program.from_cache() ? ", cached" : ", compiled");
}

void answer_with(int status, const std::string& log) {
    icd::script().compile = [=](const std::string&) { return icd::Answer{status, log}; };
}

/// As a compiler that knows the source only as "1" and counts the lines of all that it was handed.
icd::Answer warn_of_spare(const std::string& source) {
    const std::string_view before = std::string_view{source}.substr(0, source.find("spare"));
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    return {0, "Compilation started\n1:" + std::to_string(line) + ":9: warning: unused variable 'spare'\nDone."};
}

bool contains(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(xeon_phi, Children)

BOOST_AUTO_TEST_CASE(it_is_an_accelerator_with_intels_rules) {
    const Outcome outcome = run([] {
        const DeviceInfo info = Device::select("accelerator").info();
        return info.id + ", " + info.vendor + ", " + info.name;
    });
    BOOST_TEST(outcome.result == "opencl:0, intel-cpu, Intel(R) Many Integrated Core Acceleration Card");
}

BOOST_AUTO_TEST_CASE(a_clean_kernel_prints_nothing_from_source_or_from_a_binary) {
    const auto counting = [] {
        const std::string result = build_and_run();
        return result + ", binaries: " + std::to_string(icd::record().binary_builds);
    };
    const Outcome cold = run(counting);
    const Outcome warm = run(counting);
    BOOST_TEST(cold.result == "right, compiled, binaries: 0");
    BOOST_TEST(warm.result == "right, cached, binaries: 1");
    BOOST_TEST(cold.errors + warm.errors == "");
}

BOOST_AUTO_TEST_CASE(every_line_of_both_its_logs_is_noise) {
    for (const std::string& log : {icd::script().compile("").log, icd::script().build_binary().log}) {
        const Outcome outcome = Children{}.run([&] {
            answer_with(0, log);
            const Log result = Device::select("opencl").build(scale_source()).log();
            return result.raw() + '|' + result.text(Show::remarks);
        });
        BOOST_TEST(outcome.result == log + '|');
    }
}

BOOST_AUTO_TEST_CASE(a_warning_outlives_the_binary_that_forgets_it) {
    for (const char* expected : {"right, compiled", "right, cached"}) {
        const Outcome outcome = run([] {
            icd::script().compile = warn_of_spare;
            return build_and_run();
        });
        BOOST_TEST(outcome.result == expected);
        BOOST_TEST(outcome.errors ==
                   "scale.cl:2:9: warning: unused variable 'spare' [unused-variable]\n"
                   "    2 |     int spare;\n"
                   "      |         ^\n");
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(misleading_logs, Children)

BOOST_AUTO_TEST_CASE(a_failure_with_no_cause_names_the_status_and_quotes_the_log) {
    for (const std::string log : {"", "\n", "Build started\nDone."}) {
        const Outcome outcome = run([&] {
            answer_with(build_failure, log);
            return build_and_run();
        });
        BOOST_TEST(contains(outcome.result, "the build failed with CL_BUILD_PROGRAM_FAILURE (-11) from"),
                   outcome.result);
        BOOST_TEST(contains(outcome.result, log.size() > 1 ? "Done." : "its log is empty"), outcome.result);
        BOOST_TEST(outcome.errors == "");
    }
}

BOOST_AUTO_TEST_CASE(a_good_build_may_say_that_it_failed) {
    const Outcome outcome = run([] {
        icd::script().platform = "QUALCOMM Snapdragon(TM)";
        answer_with(0, "Error: Program not built!");
        return build_and_run();
    });
    BOOST_TEST(outcome.result == "right, compiled");
    BOOST_TEST(outcome.errors == "");
}

BOOST_AUTO_TEST_CASE(an_unknown_platforms_chatter_is_shown_and_fails_nothing) {
    const Outcome outcome = run([] {
        icd::script().platform = "Example Accelerators";
        answer_with(0, "Done.\n1 warning generated.");
        const Device device = Device::select("opencl");
        return scales(device, device.build(scale_source(), {.warnings_as_errors = true})) ? device.info().vendor : "";
    });
    BOOST_TEST(outcome.result == "unknown");
    BOOST_TEST(outcome.errors == "winnow: unknown line (unknown): Done.\n");
}

BOOST_AUTO_TEST_CASE(a_log_that_is_not_utf8_is_cached_as_it_is) {
    const std::string log = "warning: caf\xE9 \xFF";
    for (const char* origin : {"compiled ", "cached "}) {
        const Outcome outcome = run([&] {
            answer_with(0, log);
            const Program program = Device::select("opencl").build(scale_source());
            return (program.from_cache() ? "cached " : "compiled ") + program.log().raw();
        });
        BOOST_TEST(outcome.result == origin + log);
        BOOST_TEST(outcome.errors == "warning: caf\\xE9 \\xFF\n");
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(deployed_rules, Children)

BOOST_AUTO_TEST_CASE(they_apply_to_a_cached_program_and_the_applications_come_last) {
    const Folder site;
    site.write("strict.toml", "[[rule]]\nid = 'site.strict'\nmessage = '^unused variable'\nkind = 'error'");
    const Outcome outcome = run([&]() -> std::string {
        icd::script().compile = warn_of_spare;
        const Device device = Device::select("opencl");
        const Rules hide = Rules::from_text("[[rule]]\nid = 'app.spare'\nmessage = 'spare'\nkind = 'noise'");
        const Log before = device.build(scale_source(), {.rules = {hide}}).log();
        ::setenv("WINNOW_RULES", site.path().c_str(), 1);
        const Log after = device.build(scale_source(), {.rules = {hide}}).log();
        try {
            return device.build(scale_source()).log().text();
        } catch (const BuildError& error) {
            return before.entries().at(1).rule + ' ' + after.entries().at(1).rule + ' ' +
                   error.log().entries().at(1).rule + ' ' + std::to_string(icd::record().compiles);
        }
    });
    BOOST_TEST(outcome.result == "app.spare app.spare site.strict 1");
    BOOST_TEST(outcome.errors == "");
}

BOOST_AUTO_TEST_CASE(a_broken_file_is_reported_once_and_skipped_unless_the_caller_names_it) {
    const Folder site;
    site.write("a.toml", "version = 1\n[[rule]]\nid = 'a'\ntext = '('\nkind = 'noise'");
    site.write("b.toml", "[[rule]]\nid = 'b'\ntext = 'Banner'\nkind = 'noise'");
    const Outcome outcome = run([&] {
        ::setenv("WINNOW_RULES", site.path().c_str(), 1);
        answer_with(0, "Banner");
        std::fputs((build_and_run() + "\n").c_str(), stderr);
        std::fputs((build_and_run() + "\n").c_str(), stderr);
        Rules::from_file(site.path("a.toml"));
        return "it loaded";
    });
    const std::string mistake =
        site.path("a.toml").string() + ":4: error: 'text' is not a valid regular expression (RE2): missing ): (";
    BOOST_TEST(outcome.result == "threw: " + mistake);
    BOOST_TEST(outcome.errors ==
               "warning: winnow skipped a broken rule file:\n    " + mistake + "\nright, compiled\nright, cached\n");
}

BOOST_AUTO_TEST_CASE(a_broken_file_is_reported_at_every_level_and_on_every_rank) {
    const Folder site;
    site.write("a.toml", "[[rule]]\nid = 'a'\ntext = '('\nkind = 'error'");
    for (const auto& setting : {std::pair{"WINNOW_SHOW", "none"}, std::pair{"WINNOW_REPORT_RANK", "0"}}) {
        const Outcome outcome = run([&] {
            ::setenv("WINNOW_RULES", site.path().c_str(), 1);
            ::setenv("OMPI_COMM_WORLD_RANK", "1", 1);
            ::setenv(setting.first, setting.second, 1);
            return build_and_run();
        });
        BOOST_TEST(outcome.errors.starts_with("warning: winnow skipped a broken rule file:"), setting.first);
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(changing_drivers, Children)

BOOST_AUTO_TEST_CASE(a_new_driver_version_misses_the_cache) {
    const auto under = [&](const char* version) {
        return run([=] {
                   icd::script().driver_version = version;
                   return build_and_run();
               })
            .result;
    };
    BOOST_TEST(under("1.2.0.1") == "right, compiled");
    BOOST_TEST(under("1.2.0.2") == "right, compiled");
    BOOST_TEST(under("1.2.0.1") == "right, cached");
}

BOOST_AUTO_TEST_CASE(a_refused_binary_is_rebuilt_and_replaced) {
    const std::function<void()> refusals[] = {
        [] { icd::script().refuses_binaries = true; },
        [] { icd::script().build_binary = [] { return icd::Answer{build_failure}; }; },
    };
    BOOST_TEST(run(build_and_run).result == "right, compiled");
    for (const auto& refuse : refusals) {
        const Outcome refused = run([&] {
            refuse();
            answer_with(0, "Second build");
            return build_and_run();
        });
        BOOST_TEST(refused.result == "right, compiled");
        const Outcome next = run(build_and_run);
        BOOST_TEST(next.result == "right, cached");
        BOOST_TEST(next.errors == "winnow: unknown line (intel-cpu): Second build\n");
    }
}

BOOST_AUTO_TEST_CASE(two_identical_devices_each_get_a_program_from_one_compile) {
    const Outcome outcome = run([] {
        icd::script().devices = 2;
        const Device first = Device::select("opencl:0");
        const Device second = Device::select("opencl:1");
        const Program for_first = first.build(scale_source());
        const Program for_second = second.build(scale_source());
        const bool both_work = scales(first, for_first) && scales(second, for_second);
        return (both_work ? "compiles: " : "wrong: ") + std::to_string(icd::record().compiles);
    });
    BOOST_TEST(outcome.result == "compiles: 1");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(drivers_on_stderr, Children)

namespace {

/// Builds on a vendor whose stderr is captured, with a compiler that writes there and then calls `end`.
std::string build_noisily(const std::function<void()>& end) {
    icd::script().platform = "NVIDIA CUDA";
    icd::script().compile = [&](const std::string&) {
        std::fputs("1 warning generated.\nlast words\n", stderr);
        end();
        return icd::Answer{};
    };
    std::fputs("before\n", stderr);
    std::string result = build_and_run();
    std::fputs("after\n", stderr);
    return result;
}

}  // namespace

BOOST_AUTO_TEST_CASE(only_the_count_of_diagnostics_is_dropped) {
    BOOST_TEST(run([] { return build_noisily([] {}); }).errors == "before\nlast words\nafter\n");
}

BOOST_AUTO_TEST_CASE(a_compiler_that_crashes_or_is_ended_keeps_its_last_words) {
    for (const int signal : {SIGABRT, SIGSEGV, SIGTERM, SIGHUP, SIGUSR1}) {
        const Outcome outcome = run([=] { return build_noisily([=] { std::raise(signal); }); });
        BOOST_TEST(outcome.signal == signal);
        BOOST_TEST(outcome.errors == "before\n1 warning generated.\nlast words\n");
    }
}

BOOST_AUTO_TEST_CASE(so_does_one_that_exits) {
    const Outcome outcome = run([] { return build_noisily([] { std::exit(1); }); });
    BOOST_TEST(outcome.errors.starts_with("before\n1 warning generated.\nlast words\n"), outcome.errors);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
