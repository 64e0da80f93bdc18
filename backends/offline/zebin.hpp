#pragma once

// Intel's GPU binaries, which are ELF files with a description in YAML.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::backend::offline {

/// What a binary asks of the driver that loads it.
struct Needs {
    struct LocalMemory {
        std::string kernel;
        std::uint64_t bytes;
    };

    std::vector<std::string> symbols;  // The undefined ones, without those that the driver supplies.
    std::vector<LocalMemory> local_memory;
};

/// Of an archive for several devices, it reads the first binary. Throws an Error if there is none, or it is damaged.
Needs read_zebin(std::string_view bytes);

}  // namespace winnow::backend::offline
