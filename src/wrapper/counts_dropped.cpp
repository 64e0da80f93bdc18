#include "wrapper/counts_dropped.hpp"

#include <cstdio>
#include <utility>

#include "log/diagnostic_counts.hpp"
#include "wrapper/preload.hpp"

namespace winnow::wrapper {
namespace {

thread_local CountsDropped* innermost = nullptr;

/// libc's own calls of `write` do not come to the preloaded one.
void pass_on(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

CountsDropped::CountsDropped() : outer_{std::exchange(innermost, this)} {
    ::winnow_divert_stderr(take);
}

CountsDropped::~CountsDropped() {
    innermost = outer_;
    ::winnow_divert_stderr(outer_ != nullptr ? take : nullptr);
    pass_on(line_);
}

void CountsDropped::take(const char* bytes, std::size_t size) noexcept {
    std::string& line = innermost->line_;
    const std::size_t end = line.append(bytes, size).rfind('\n') + 1;
    pass_on(log::without_diagnostic_counts(std::string_view{line}.substr(0, end)));
    line.erase(0, end);
}

}  // namespace winnow::wrapper
