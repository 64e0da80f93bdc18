#pragma once

#include <string>
#include <string_view>

namespace winnow::build {

/// What reached stderr during a compile, without Clang's "1 warning generated.". Clang writes that in pieces, between
/// which the lines of the application's other threads may have landed. Those come out whole.
std::string without_diagnostic_counts(std::string_view text);

}  // namespace winnow::build
