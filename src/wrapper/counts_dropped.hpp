#pragma once

#include <cstddef>
#include <string>

namespace winnow::wrapper {

/// Keeps Clang's "1 warning generated." off stderr while it lives. It sees what this thread alone writes there, and
/// leaves the descriptor as it is, so the application's other threads and its children lose nothing.
class CountsDropped {
public:
    CountsDropped();
    CountsDropped(const CountsDropped&) = delete;
    CountsDropped& operator=(const CountsDropped&) = delete;
    ~CountsDropped();

private:
    static void take(const char* bytes, std::size_t size) noexcept;

    CountsDropped* outer_;
    std::string line_;  // Clang writes a count in pieces.
};

}  // namespace winnow::wrapper
