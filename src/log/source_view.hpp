#pragma once

#include <optional>
#include <string_view>

#include <winnow/log.hpp>

namespace winnow::log {

/// Whose text a position is in.
enum class Owner {
    user,    ///< A source, header or define of the user's.
    winnow,  ///< Text that winnow added. It is never reported: only an error survives, without its position.
    vendor,  ///< Anything else, such as a toolkit's header.
    anyone,  ///< It is not known, so the entry stays as the compiler gave it.
};

struct Located {
    Owner owner;
    std::optional<std::string_view> line{};  ///< The text of the line there, if it is certain.
};

/// What the filter knows of the text behind a log, so that entries point at the user's files and quote them.
class SourceView {
public:
    virtual ~SourceView() = default;

    /// Turns a position as the compiler gave it into the user's. `unnamed` says that its file looks like the vendor's
    /// name for the text that it was handed ("1", "<kernel>", "input.cl", a temporary file). `quoted` is the compiler's
    /// excerpt, if it gave one.
    virtual Located locate(Position& position, bool unnamed, std::string_view quoted) const = 0;
};

}  // namespace winnow::log
