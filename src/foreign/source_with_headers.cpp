#include "foreign/source_with_headers.hpp"

#include <winnow/error.hpp>

#include "os/files.hpp"

namespace winnow::foreign {

SourceWithHeaders::SourceWithHeaders(std::string name, std::string_view text,
                                     const std::vector<std::pair<std::string, std::string>>& embedded)
    : source_{std::move(name), text} {
    for (const auto& [its_name, its_text] : embedded) {
        embedded_.emplace_back(its_name, its_text);
    }
}

log::Located SourceWithHeaders::locate(Position& position, bool unnamed, std::string_view quoted) const {
    if (const log::Located own = source_.locate(position, unnamed, quoted); own.owner != log::Owner::anyone) {
        return own;
    }
    for (const log::TextSource& header : embedded_) {
        if (const log::Located found = header.locate(position, false, quoted); found.owner != log::Owner::anyone) {
            return found;
        }
    }
    // A file may be the vendor's as well as the user's.
    if (const auto& file = on_disk(position.file); file && quoted.empty()) {
        return {log::Owner::anyone, file->locate(position, false, quoted).line};
    }
    return {log::Owner::anyone};
}

const std::optional<log::TextSource>& SourceWithHeaders::on_disk(const std::string& file) const {
    constexpr std::size_t largest = std::size_t{16} << 20U;
    const auto [place, is_new] = files_.try_emplace(file);
    try {
        if (is_new) {
            place->second.emplace(file, os::read_plain_file(file, largest));
        }
    } catch (const Error&) {  // The entry goes without its line.
    }
    return place->second;
}

}  // namespace winnow::foreign
