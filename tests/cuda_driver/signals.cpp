// NVRTC takes SIGINT and SIGTERM during a process's first compile, and gives them back without their flags.

#include <atomic>
#include <csignal>
#include <thread>

#include <winnow/winnow.hpp>

#include "driver/child.hpp"
#include "real_nvrtc.hpp"
#include "stand_ins/script.hpp"

namespace winnow::test {
namespace {

void on_request_to_end(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) {}

void install_handler() {
    struct sigaction action {};
    action.sa_sigaction = on_request_to_end;
    action.sa_flags = SA_SIGINFO;
    ::sigaddset(&action.sa_mask, SIGUSR1);
    ::sigaction(SIGTERM, &action, nullptr);
}

std::string state_of_handler() {
    struct sigaction now {};
    ::sigaction(SIGTERM, nullptr, &now);
    if (now.sa_sigaction != on_request_to_end) {
        return "replaced";
    }
    return (now.sa_flags & SA_SIGINFO) != 0 && ::sigismember(&now.sa_mask, SIGUSR1) == 1 ? "kept" : "changed";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(signals, Children, *boost::unit_test::precondition(has_nvrtc))

BOOST_AUTO_TEST_CASE(a_handler_keeps_its_flags_and_mask) {
    const auto build = [] {
        install_handler();
        (void)Device::select("cuda").build(scale_source(), {.warnings = Warnings::all});
        return state_of_handler();
    };
    BOOST_TEST(run(build).result == "kept");
}

BOOST_AUTO_TEST_CASE(a_build_that_starts_meanwhile_does_not_keep_the_compilers_handler) {
    const auto build_on_both = [] {
        libcuda::script().gpus = {90, 80};
        const Device first = Device::select("cuda:0");
        const Device second = Device::select("cuda:1");
        install_handler();
        std::atomic<bool> is_built{false};
        std::thread other{[&] {
            (void)first.build(scale_source());
            is_built = true;
        }};
        while (!is_built && state_of_handler() == "kept") {
            std::this_thread::yield();
        }
        (void)second.build(Source::cuda("#include <cuda_fp16.h>\n__global__ void scale(float*, float) {}"));
        other.join();
        return state_of_handler();
    };
    BOOST_TEST(run(build_on_both).result == "kept");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
