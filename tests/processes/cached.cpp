// A cached build is a cold one in all that can be observed.

#include <algorithm>
#include <filesystem>
#include <random>

#include "support/devices.hpp"
#include "support/process.hpp"

namespace winnow::test {
namespace {

using Setting = std::pair<std::string, std::string>;

/// Two that change a driver's values or its log, and one of winnow's own.
std::vector<Setting> settings_for(const std::string& vendor) {
    const Setting own{"WINNOW_WARNINGS", "all"};
    if (vendor == "pocl") {
        return {own, {"POCL_EXTRA_BUILD_FLAGS", "-DGAIN=5"}, {"POCL_EXTRA_BUILD_FLAGS", "-w"}};
    }
    if (vendor == "intel-cpu") {
        return {own, {"OPENCL_PROGRAM_COMPILE_OPTIONS", "-DGAIN=5"}, {"CL_CONFIG_USE_FAST_RELAXED_MATH", "True"}};
    }
    if (vendor == "oclgrind") {
        return {own, {"OCLGRIND_BUILD_OPTIONS", "-DGAIN=5"}, {"OCLGRIND_BUILD_OPTIONS", "-cl-fast-relaxed-math"}};
    }
    return {own, {"CUDA_FORCE_PTX_JIT", "0"}};
}

/// Each option is in one list at least. Those that a driver may refuse, or that mask others, do not share one.
std::vector<std::string> random_options(std::mt19937& random) {
    std::vector<std::string> lists = {"-cl-denorms-are-zero", "debug_info", "fast_math many_kernels",
                                      "-cl-single-precision-constant cl3_0"};
    for (const char* option :
         {"all_warnings", "debug_info", "-cl-denorms-are-zero", "-cl-mad-enable", "-cl-opt-disable",
          "-cl-finite-math-only", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations"}) {
        lists[1 + random() % (lists.size() - 1)] += std::string{" "} + option;
    }
    return lists;
}

/// Runs the subject with winnow's cache and the drivers' own in `caches`.
Finished run(const Folder& caches, const std::vector<std::string>& arguments) {
    const Variable own{"WINNOW_CACHE_DIR", caches.path("winnow")};
    const Variable drivers{"XDG_CACHE_HOME", caches.path()};
    const Variable pocl{"POCL_CACHE_DIR", {}};
    const Variable nvidia{"CUDA_CACHE_PATH", caches.path("nvidia")};
    return Process{"test_subject", arguments}.wait();
}

std::uintmax_t size_of_entry(const Folder& caches) {
    for (const auto& file : std::filesystem::recursive_directory_iterator{caches.path("winnow")}) {
        if (file.path().extension() == ".bin") {
            return file.file_size();
        }
    }
    return 0;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cached)

DEVICE_TEST(it_equals_a_cold_build_whatever_the_options_and_variables_are_and_were) {
    std::mt19937 random{11};
    std::vector<std::string> arguments = random_options(random);
    arguments.insert(arguments.begin(), device.info().id);
    std::vector<Setting> settings = settings_for(device.info().vendor);
    std::ranges::shuffle(settings, random);

    const Folder shared;
    for (const auto& [name, value] : settings) {
        BOOST_TEST_CONTEXT(name << '=' << value) {
            const Variable variable{name, value};
            const bool is_first = &name == &settings.front().first;
            const Finished after_others = run(shared, arguments);
            const Finished cold = is_first ? after_others : run(Folder{}, arguments);
            const Finished cached = run(shared, arguments);
            BOOST_TEST((cold.status >= 2 && cached.status == 0), cold.status << ", " << cached.status << cold.err);
            BOOST_TEST(after_others.out + after_others.err == cold.out + cold.err);
            BOOST_TEST(cached.out + cached.err == cold.out + cold.err);
        }
    }
}

DEVICE_TEST(an_edit_to_the_drivers_configuration_file_is_seen) {
    if (device.info().vendor != "intel-cpu") {
        skip("this driver reads no such file");
    }
    const Folder folder;
    const auto compiles_with = [&](const std::string& configuration) {
        folder.write("cl.cfg", "CL_CONFIG_DEVICES = cpu\n" + configuration);  // Else 2025.1 offers no device.
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder.path());
        const int compiles = run(folder, {device.info().id, ""}).status;
        std::filesystem::current_path(before);
        return compiles;
    };
    BOOST_TEST(compiles_with("CL_CONFIG_USE_VECTORIZER = True\n") == 1);
    BOOST_TEST(compiles_with("CL_CONFIG_USE_VECTORIZER = False\n") == 1);
    BOOST_TEST(compiles_with("CL_CONFIG_USE_VECTORIZER = True\n") == 0);
}

DEVICE_TEST(a_source_that_tells_the_time_is_compiled_each_time) {
    const auto is_cached_later = [&](const std::string& line) {
        const Source source = Source::opencl(line + "\n__kernel void k(__global char* x) { *x = stamp[0]; }");
        (void)device.build(source);
        return device.build(source).from_cache();
    };
    BOOST_TEST(!is_cached_later("__constant char stamp[] = __TIME__;"));
    BOOST_TEST(!is_cached_later("#define NOW __DATE__\n__constant char stamp[] = NOW;"));
    BOOST_TEST(is_cached_later("__constant char stamp[] = \"__TIME__\";  // Not __DATE__."));
}

DEVICE_TEST(a_binary_replaces_the_stand_in_of_a_small_program_alone) {
    if (device.info().vendor != "pocl") {
        skip("this driver gives a binary at no cost");
    }
    constexpr std::uintmax_t above_the_source = 10'000;
    for (const std::string options : {"", "many_kernels"}) {
        const Folder caches;
        BOOST_TEST(run(caches, {device.info().id, options}).status == 1);
        BOOST_TEST((size_of_entry(caches) > above_the_source) == options.empty());
        // Either serves once the driver has lost its own cache.
        std::filesystem::remove_all(caches.path("pocl"));
        const Finished next = run(caches, {device.info().id, options});
        BOOST_TEST((next.status == 0 && next.out.starts_with("values 1 ")), next.out << next.err);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
