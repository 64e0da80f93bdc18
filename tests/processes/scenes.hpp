#pragma once

#include <map>
#include <string>

#include <winnow/winnow.hpp>

namespace winnow::test {

/// By name. Each takes a device's selector.
using Scenes = std::map<std::string, void (*)(const char*)>;

/// Those about the end of the process, and about its children.
Scenes lifetime_scenes();

/// It takes longer with more rounds.
inline constexpr const char* store_text = R"(__kernel void store(__global int* x, int rounds) {
    uint state = 1;
    for (int i = 0; i < rounds; ++i) state = state * 1664525u + (state >> 31);
    *x = state == 0u ? 0 : 42;
})";

inline int run_store(const Device& device, const Program& program) {
    const Queue queue{device};
    const Buffer<int> x = queue.upload(std::vector{0});
    queue.launch(program.kernel("store"), {.global = 1}, x, 0);
    return queue.download(x)[0];
}

}  // namespace winnow::test
