// A host whose `char` is unsigned, with kernels whose `char` is signed.

#include <array>
#include <cstdint>
#include <vector>

#include "support/devices.hpp"

namespace winnow::test {
namespace {

static_assert(std::is_unsigned_v<char>);

enum class Letter : char { high = '\xC8' };

template <class Char>
void check_copy(const Queue& queue, const Kernel& copy, Char high) {
    const Buffer<Char> text = queue.upload(std::vector<Char>(3));
    const std::array<Char, 4> four{Char{}, Char{}, Char{}, high};
    const Buffer<std::array<Char, 4>> fours = queue.upload(std::vector{four});
    queue.launch(copy, {.global = 1, .local = 1}, text, high, four, fours, Local<Char>{1});
    BOOST_TEST((queue.download(text) == std::vector<Char>(3, high)));
}

void check_chars(const Queue& queue, const Kernel& copy) {
    check_copy(queue, copy, '\xC8');
    check_copy(queue, copy, Letter::high);
    check_copy(queue, copy, std::int8_t{-56});
    CHECK_REFUSED(check_copy(queue, copy, std::uint8_t{200}), "expected a buffer of char, got Buffer<unsigned char>");
}

}  // namespace

DEVICE_TEST(plain_char_serves_for_a_kernels_char) {
    check_chars(queue, device
                           .build(Source::opencl(R"(
kernel void copy(global char* text, char one, char4 four, global char4* fours, local char* unused) {
    text[0] = one; text[1] = four.w; text[2] = fours[0].w;
})"))
                           .kernel("copy"));
}

BACKEND_TEST(plain_char_serves_for_char_in_cuda_cpp, "cuda") {
    check_chars(queue, device
                           .build(Source::cuda(R"(
__global__ void copy(char* text, char one, char4 four, char4* fours) {
    text[0] = one; text[1] = four.w; text[2] = fours[0].w;
})"))
                           .kernel("copy"));
}

DEVICE_TEST(plain_char_is_unsigned_for_any_other_parameter) {
    const Kernel add =
        device.build(Source::opencl("kernel void add(global uchar* x, int n) { *x += n / 2; }")).kernel("add");
    const Buffer<char> x = queue.upload(std::vector<char>{1});
    queue.launch(add, {.global = 1}, x, '\xC8');
    BOOST_TEST(queue.download(x)[0] == 101);
    CHECK_REFUSED(queue.launch(add, {.global = 1}, x, x), "expected int, got Buffer<char>");
}

}  // namespace winnow::test
