#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <list>
#include <random>
#include <set>
#include <thread>

#include "support/devices.hpp"
#include "support/process.hpp"

namespace winnow::test {
namespace {

Finished play(const std::string& scene, const Device& device) {
    return Process{"test_actor", {scene, device.info().id}}.wait();
}

/// "status|stdout|stderr".
std::string outcome_of(const std::string& scene, const Device& device) {
    const Finished finished = play(scene, device);
    return std::to_string(finished.status) + '|' + finished.out + '|' + finished.err;
}

/// Whether any process has the turn to compile something for this cache.
bool is_locked(const Sandbox& sandbox) {
    const std::string path = sandbox.cache() / ("programs-" + std::to_string(::geteuid())) / "lock";
    const int file = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
    struct flock keys {};
    keys.l_type = F_WRLCK;
    keys.l_start = 1;
    const bool is_held = ::fcntl(file, F_GETLK, &keys) == 0 && keys.l_type != F_UNLCK;
    ::close(file);
    return is_held;
}

bool runs_long_tests() {
    return std::getenv("WINNOW_TEST_LONG") != nullptr;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(output)

DEVICE_TEST(a_clean_kernel_prints_nothing_and_nor_does_a_failed_build) {
    const Sandbox sandbox;
    BOOST_TEST(outcome_of("clean", device) == "0||");
    BOOST_TEST(outcome_of("clean", device) == "0||");
    BOOST_TEST(outcome_of("fail", device) == "0|caught\n|");
}

DEVICE_TEST(a_warning_prints_once_with_the_cache_cold_warm_or_off) {
    needs_warnings(device.info().vendor);
    const Sandbox sandbox;
    const std::string cold = outcome_of("warn", device);
    BOOST_TEST(cold.starts_with("0||warn.cl:3:9: warning: "), cold);
    BOOST_TEST(std::ranges::count(cold, '\n') == 3, cold);
    BOOST_TEST(outcome_of("warn", device) == cold);
    const Variable off{"WINNOW_CACHE", "off"};
    BOOST_TEST(outcome_of("warn", device) == cold);

    const Variable uncaptured{"WINNOW_CAPTURE_STDERR", "off"};
    const bool driver_counts = device.info().vendor == "nvidia-opencl";
    BOOST_TEST((outcome_of("warn", device).find(" generated.") != std::string::npos) == driver_counts);
}

DEVICE_TEST(another_threads_stderr_is_neither_lost_nor_reordered) {
    const Sandbox sandbox;
    const Finished finished = play("chatter", device);
    std::string expected;
    for (int i = 0; i < std::stoi(finished.out); ++i) {
        expected += "line " + std::to_string(i) + '\n';
    }
    BOOST_TEST((finished.err == expected));
}

DEVICE_TEST(stderr_is_not_lost_when_a_job_is_ended_during_a_compile) {
    const Sandbox sandbox;
    const Variable temporary{"TMPDIR", sandbox.folder().path()};
    BOOST_TEST(outcome_of("interrupted", device) == std::to_string(-SIGTERM) + "||last words\n");
}

DEVICE_TEST(device_printf_has_appeared_in_order_when_finish_returns) {
    if (device.info().vendor == "oclgrind") {
        skip("Oclgrind mixes cout and stdout, which this program has parted");
    }
    BOOST_TEST(outcome_of("print", device) == "0|host 0\ndevice 0\nhost 1\ndevice 1\n|");
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(lifetime)

DEVICE_TEST(the_applications_signal_handlers_survive_the_drivers) {
    const Sandbox sandbox;
    BOOST_TEST(outcome_of("signals", device) == "0|1 1|");
    BOOST_TEST(outcome_of("signals", device) == "0|1 1|");
}

DEVICE_TEST(handles_outlive_main_with_work_in_flight) {
    const Sandbox sandbox;
    BOOST_TEST(outcome_of("outlive", device) == "0||");
    BOOST_TEST(outcome_of("outlive", device) == "0||");
}

DEVICE_TEST(a_static_objects_destructor_gets_every_wait) {
    BOOST_TEST(outcome_of("farewell", device) == "0|7 42|");
}

BACKEND_TEST(a_launch_that_would_crash_an_ended_driver_is_refused, "opencl") {
    if (device.info().vendor != "pocl" && device.info().vendor != "intel-cpu") {
        skip("it is not known what this driver survives");
    }
    BOOST_TEST(outcome_of("come_late", device).starts_with("0|42|kernel 'store' came after the driver's exit"));
}

DEVICE_TEST(caching_a_kernel_that_never_runs_cannot_crash_the_exit) {
    if (device.info().vendor != "pocl") {
        skip("it compiles nothing at exit");
    }
    BOOST_TEST(outcome_of("recursion", device) == "0||");
}

DEVICE_TEST(main_may_return_while_other_threads_work) {
    for (int round = 0; round < 3; ++round) {
        const Sandbox sandbox;
        BOOST_TEST(outcome_of("desert", device) == "0||");
    }
    BOOST_TEST(outcome_of("join", device) == "0|joined|");
}

DEVICE_TEST(a_forked_child_gets_an_error_at_once) {
    const std::string refusal = "this process was forked, ";
    BOOST_TEST(outcome_of("fork", device) == "0|" + refusal + refusal + refusal + refusal + "0 42|");
}

BOOST_AUTO_TEST_CASE(a_kernel_that_faults_on_a_gpu_is_an_error_at_the_next_wait, *needs_device("cuda")) {
    for (const Device& device : devices()) {
        if (device.info().type == DeviceType::gpu) {
            const Finished finished = play("fault", device);
            BOOST_TEST(finished.status == 1);
            BOOST_TEST(contains(finished.err, "n earlier kernel"));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_million_launches_and_a_thousand_builds_leave_memory_flat,
                     *boost::unit_test::precondition([](auto) { return runs_long_tests(); })) {
    const Variable off{"WINNOW_CACHE", "off"};
    for (const Device& device : devices()) {
        const Finished finished = play("endure", device);
        BOOST_TEST_MESSAGE(device.info().vendor << " grew by " << finished.out << " KiB");
        // NVIDIA's OpenCL (driver 580) keeps 518 KiB of every compile, also through the raw API.
        const long kept_by_driver = device.info().vendor == "nvidia-opencl" ? 500 * 600 : 0;
        BOOST_TEST(std::stol(finished.out) < 4096 + kept_by_driver,
                   device.info().vendor << " grew by " << finished.out << " KiB");
    }
}

BOOST_AUTO_TEST_CASE(with_no_driver_the_binary_starts_and_says_what_is_missing) {
    const Folder vendors;
    vendors.write("stale.icd", "libuninstalled.so\n");
    const Variable opencl{"OCL_ICD_VENDORS", vendors.path()};
    const Variable more{"OCL_ICD_FILENAMES", {}};
    const Variable cuda{"WINNOW_NVRTC", "/no/such/libnvrtc.so"};
    const Finished finished = Process{"test_actor", {"clean", ""}}.wait();
    BOOST_TEST(finished.status == 1);
    BOOST_TEST(contains(finished.err, "there is no device. winnow found:\n  cuda: "));
    BOOST_TEST(contains(finished.err, "stale.icd did not load: libuninstalled.so: cannot open"));
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(broken_machines)

DEVICE_TEST(a_kernel_that_cannot_be_linked_is_no_success_and_spoils_no_cache) {
    if (device.info().vendor != "pocl") {
        skip("this driver runs no linker");
    }
    const Sandbox sandbox;
    const Variable own_cache{"POCL_CACHE_DIR", sandbox.folder().path("pocl")};
    {
        const std::filesystem::path linker = sandbox.folder().write("tools/ld", "#!/bin/sh\nexit 1\n");
        std::filesystem::permissions(linker, std::filesystem::perms::owner_all);
        const Variable tools{"COMPILER_PATH", linker.parent_path()};
        const Finished finished = play("build", device);
        // Before version 7, PoCL aborts and says why.
        const bool aborts = std::stoi(device.info().driver_version) < 7;
        BOOST_TEST((finished.status == (aborts ? -SIGABRT : 1) && finished.out.empty()));
        BOOST_TEST(contains(finished.err, aborts ? "linking of kernel store failed" : "kernel 'store' failed"));
        BOOST_TEST(contains(finished.err, "linker"));
    }
    BOOST_TEST(outcome_of("build", device) == "0|cached 42\n|");
}

DEVICE_TEST(without_a_home_it_runs_or_names_the_folder) {
    const Variable home{"HOME", "/proc/no home"};
    const Variable cache{"XDG_CACHE_HOME", {}};
    const Variable own_cache{"WINNOW_CACHE_DIR", {}};
    const Variable pocl_cache{"POCL_CACHE_DIR", {}};
    const Finished finished = Process{"test_actor", {"build", device.info().vendor}}.wait();
    if (device.info().vendor == "pocl") {
        BOOST_TEST(contains(finished.err, "cannot write to its cache folder '/proc/no home/.cache/pocl/kcache'"));
    } else {
        BOOST_TEST(finished.out == "compiled 42\n");
    }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(shared_cache)

DEVICE_TEST(thirty_two_processes_on_a_cold_cache_cause_one_compile) {
    const Sandbox sandbox;
    std::list<Process> processes;
    for (int i = 0; i < 32; ++i) {
        processes.emplace_back("test_actor", std::vector<std::string>{"build", device.info().id});
    }
    std::multiset<std::string> outputs;
    for (Process& process : processes) {
        const Finished finished = process.wait();
        outputs.insert(finished.out + finished.err);
    }
    BOOST_TEST(outputs.count("compiled 42\n") == 1U);
    BOOST_TEST(outputs.count("cached 42\n") == 31U);
}

DEVICE_TEST(a_process_that_is_killed_in_a_build_holds_nobody_up) {
    const Sandbox sandbox;
    const Variable temporary{"TMPDIR", sandbox.folder().path()};
    Process victim{"test_actor", {"compile", device.info().id}};
    // It is stopped to be looked at, so that it dies with the lock that it was seen to hold.
    for (int look = 0;; ++look) {
        BOOST_TEST_REQUIRE(look < 10'000);
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
        victim.stop();
        if (is_locked(sandbox)) {
            break;
        }
        victim.resume();
    }
    victim.kill();
    victim.wait();
    BOOST_TEST(!is_locked(sandbox));
}

/// The victim builds the very program that the next process wants.
DEVICE_TEST(a_process_that_is_killed_at_any_time_leaves_nothing_half_made) {
    const auto start = std::chrono::steady_clock::now();
    {
        const Sandbox sandbox;
        BOOST_TEST(outcome_of("build", device) == "0|compiled 42\n|");
    }
    const auto lifetime = std::chrono::steady_clock::now() - start;
    std::mt19937 random{6};
    for (int round = 0; round < (runs_long_tests() ? 200 : 5); ++round) {
        const Sandbox sandbox;
        const Variable temporary{"TMPDIR", sandbox.folder().path()};
        Process victim{"test_actor", {"build", device.info().id}};
        std::this_thread::sleep_for(lifetime * (random() % 1000) / 1000);
        victim.kill();
        victim.wait();
        BOOST_TEST(!is_locked(sandbox));
        const std::string next = outcome_of("build", device);
        BOOST_TEST_REQUIRE((next == "0|compiled 42\n|" || next == "0|cached 42\n|"), next);
    }
}

DEVICE_TEST(a_damaged_entry_is_rebuilt_and_replaced) {
    const Sandbox sandbox;
    BOOST_TEST(outcome_of("build", device) == "0|compiled 42\n|");
    for (const auto& file : std::filesystem::recursive_directory_iterator{sandbox.cache()}) {
        if (file.path().extension() == ".bin") {
            std::filesystem::resize_file(file.path(), file.file_size() / 2);
        }
    }
    BOOST_TEST(outcome_of("build", device) == "0|compiled 42\n|");
    BOOST_TEST(outcome_of("build", device) == "0|cached 42\n|");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
