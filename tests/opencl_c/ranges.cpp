// What a translated kernel's entry does: ranges, arguments and printf. Every device must give the stated result.

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <iostream>

#include <boost/test/unit_test.hpp>
#include <winnow/winnow.hpp>

#include "support/devices.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

void check_each_item_runs_once(const Queue& queue, const Kernel& kernel, const Range& range) {
    const auto [x, y, z] = range.global.sizes();
    const auto count = static_cast<std::ptrdiff_t>(x * y * z);
    constexpr std::ptrdiff_t guard = 4096;
    const Buffer<int> visits = queue.upload(std::vector<int>(static_cast<std::size_t>(count + guard)));
    queue.launch(kernel, range, visits);
    const std::vector<int> result = queue.download(visits);
    BOOST_TEST_CONTEXT(x << " x " << y << " x " << z) {
        BOOST_TEST(std::count(result.begin(), result.begin() + count, range.global.dimensions()) == count);
        BOOST_TEST(std::count(result.begin() + count, result.end(), 0) == guard);
    }
}

BOOST_AUTO_TEST_SUITE(ranges)

DEVICE_TEST(exactly_the_range_runs) {
    const std::string text = R"(
        void visit(global int* visits, size_t x, size_t y, size_t z) {
            atomic_add(visits + (z * get_global_size(1) + y) * get_global_size(0) + x, get_work_dim());
        }
        kernel void by_item(global int* visits) { visit(visits, get_global_id(0), get_global_id(1), get_global_id(2)); }

        size_t place(uint d) {
            const bool fits = get_num_groups(d) * get_local_size(d) == get_global_size(d);
            return fits ? get_group_id(d) * get_local_size(d) + get_local_id(d) : 0;
        }
        kernel void by_group(global int* visits) { visit(visits, place(0), place(1), place(2)); })";
    const Program program = device.build(Source::opencl(text));
    for (const char* name : {"by_item", "by_group"}) {
        for (const Range& range : std::initializer_list<Range>{{.global = 1},
                                                               {.global = 100'003},
                                                               {.global = {67, 31}},
                                                               {.global = {5, 7, 131}},
                                                               {.global = {6, 4, 10}, .local = {3, 2, 5}},
                                                               {.global = {2, 140'000}, .local = {2, 2}},
                                                               {.global = {1, 2, 70'001}, .local = {1, 1, 1}}}) {
            check_each_item_runs_once(queue, program.kernel(name), range);
        }
    }
}

DEVICE_TEST(a_kernel_that_ignores_a_dimension_still_runs_in_it) {
    const std::string text = "kernel void count(global int* total) { atomic_inc(total); }";
    const Program program = device.build(Source::opencl(text));
    const Buffer<int> total = queue.upload(std::vector{0});
    queue.launch(program.kernel("count"), {.global = {37, 11, 3}}, total);
    BOOST_TEST(queue.download(total)[0] == 37 * 11 * 3);
}

DEVICE_TEST(arguments_of_every_kind) {
    const std::string text = R"(
        typedef struct { char tag; long offset; } Settings;
        kernel void store(global long* out, long value) { out[get_global_id(0)] = value; }
        kernel void new(local char* bytes, constant int* table, local long4* wide, Settings settings, char scale,
                        local int* words, global long* out) {
            local int fixed[8];
            // Not in reverse: with AVX2, Intel's emulator reads `wide[7 - self].w` by a misaligned load, and crashes.
            const int self = get_local_id(0), other = (3 * self + 1) % 8;
            bytes[self] = self, wide[self] = 10 * self, words[self] = 100 * self, fixed[self] = 1000 * self;
            barrier(CLK_LOCAL_MEM_FENCE);
            store(out, scale * (bytes[other] + wide[other].w + words[other] + fixed[other]) + table[1] +
                       settings.tag + settings.offset);
        })";
    struct Settings {
        signed char tag;
        std::int64_t offset;
    };
    const Program program = device.build(Source::opencl(text));
    const Buffer<std::int64_t> out = queue.allocate<std::int64_t>(16);
    queue.launch(program.kernel("new"), {.global = 16, .local = 8}, Local<std::int8_t>{9},
                 queue.upload(std::vector{0, 3}), Local<std::int64_t>{32}, Settings{2, 50'000}, -1, Local<int>{8}, out);
    const std::vector<std::int64_t> result = queue.download(out);
    for (int i = 0; i < 16; ++i) {
        BOOST_TEST(result[static_cast<std::size_t>(i)] == 50'005 - 1111 * ((3 * i + 1) % 8));
    }
}

DEVICE_TEST(printf_takes_vectors) {
    if (device.info().vendor == "mesa" || device.info().platform.find("FPGA Emulation") != std::string::npos) {
        skip("this driver misprints %% or %lu");
    }
    const std::string text = R"(
        kernel void print(int one) {
            printf("%s %c %5.2f%% %lu %hhd|", "text", 'x', 0.5f * one, (ulong)one << 40, (char)-one);
            printf("%v2hld %.1v4hlf %#v2hhx\n", (int2)(one, -2), (float4)(one, 2, 3, 4), (uchar2)(250, one));
        })";
    const Program program = device.build(Source::opencl(text));
    const Folder scratch;
    std::cout.flush();
    const int saved = ::dup(STDOUT_FILENO);
    const int file = ::open(scratch.path("out").c_str(), O_CREAT | O_WRONLY, 0600);
    ::dup2(file, STDOUT_FILENO);
    queue.launch(program.kernel("print"), {.global = 1}, 1);
    queue.finish();
    ::dup2(saved, STDOUT_FILENO);
    ::close(saved);
    ::close(file);

    const std::string printed = scratch.read("out");
    const std::size_t vectors = printed.find('|') + 1;
    BOOST_TEST(printed.substr(0, vectors) == "text x  0.50% 1099511627776 -1|");
    if (device.info().vendor != "nvidia-opencl") {  // Driver 580 misprints vectors.
        BOOST_TEST(printed.substr(vectors) == "1,-2 1.0,2.0,3.0,4.0 0xfa,0x1\n");
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace winnow::test
