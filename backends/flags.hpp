#pragma once

// Raw flags, as the build pipeline and the backends read them.

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace winnow::backend {

/// One flag a string, which is how NVRTC takes them and how `Options::flags` holds them. However it was spelled, a flag
/// for a macro becomes "-DNAME", "-DNAME=value" or "-UNAME". A value runs up to the next flag, so it may hold blanks.
std::vector<std::string> split_flags(const std::vector<std::string>& raw);

/// Whether split `flags` have one of `names`, with or without a value.
bool has_flag(const std::vector<std::string>& flags, std::initializer_list<std::string_view> names);

/// What a -D or a -U says.
struct MacroFlag {
    std::string name;                  // With its parameters, if it has any.
    std::optional<std::string> value;  // As written. Nothing for -U.

    /// Nothing for any other split flag.
    static std::optional<MacroFlag> from(std::string_view flag);

    /// Lines with the flag's effect on OpenCL C, where double quotes only group, and \" is a quote.
    [[nodiscard]] std::string directives() const;
};

}  // namespace winnow::backend
