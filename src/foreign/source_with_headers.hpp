#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "log/text_source.hpp"

namespace winnow::foreign {

/// A program's text, and the headers that it has just been compiled with: embedded ones, and files on this machine.
class SourceWithHeaders final : public log::SourceView {
public:
    /// Each embedded header is a name and a text.
    SourceWithHeaders(std::string name, std::string_view text,
                      const std::vector<std::pair<std::string, std::string>>& embedded);

    log::Located locate(Position& position, bool unnamed, std::string_view quoted) const override;

private:
    const std::optional<log::TextSource>& on_disk(const std::string& file) const;

    log::TextSource source_;
    std::deque<log::TextSource> embedded_;
    mutable std::map<std::string, std::optional<log::TextSource>> files_;
};

}  // namespace winnow::foreign
