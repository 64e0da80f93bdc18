#pragma once

#include <cstddef>

namespace winnow::os {

/// While it lives, new threads that ask for no size get a stack of at least `size` bytes. That costs address space
/// alone, so it does nothing where address space is limited or charged for. Nor does it before glibc 2.18.
class LargeThreadStacks {
public:
    explicit LargeThreadStacks(std::size_t size);
    LargeThreadStacks(const LargeThreadStacks&) = delete;
    LargeThreadStacks& operator=(const LargeThreadStacks&) = delete;
    ~LargeThreadStacks();

private:
    std::size_t before_ = 0;  // 0 if nothing was changed.
};

}  // namespace winnow::os
