#pragma once

// What the preloaded library offers to winnow's others.

#include <cstddef>

extern "C" {

/// The function of that name that the program would call without winnow.
[[gnu::visibility("default")]] void* winnow_unwrapped(const char* name);

/// Until it is called with null, `sink` gets what this thread gives to `write` for descriptor 2.
[[gnu::visibility("default")]] void winnow_divert_stderr(void (*sink)(const char*, std::size_t));
}
