#include "cli/uri.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "log/text.hpp"

namespace winnow::cli {
namespace {

namespace fs = std::filesystem;

std::string encoded(const fs::path& path) {
    constexpr std::string_view unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    std::string uri;
    for (const char c : path.native()) {
        if (log::contains(unreserved, {&c, 1})) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return uri;
}

bool starts_with_drive(std::string_view file) {
    return file.size() > 2 && log::is_letter(file[0]) && file[1] == ':' && (file[2] == '\\' || file[2] == '/');
}

}  // namespace

Uris::Uris() {
    std::error_code error;
    folder_ = fs::current_path(error);
    folder_ = error ? "/" : folder_;
}

std::string Uris::base() const {
    return "file://" + encoded(folder_ / "");
}

const std::string& Uris::of(std::string_view file) {
    if (file != last_file_ || last_uri_.empty()) {
        last_file_ = file;
        last_uri_ = find(file.empty() ? "<source>" : last_file_);
    }
    return last_uri_;
}

std::string Uris::find(std::string file) const {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error) {  // The log may be from Windows.
        std::ranges::replace(file, '\\', '/');
        if (starts_with_drive(file)) {
            return "file:///" + file.substr(0, 2) + encoded(fs::path{file.substr(2)}.lexically_normal());
        }
    }
    // GitHub shows no result in a file that is named through a link, so the real name comes first.
    const fs::path whole = (folder_ / file).lexically_normal();
    for (const fs::path& path : {real, whole}) {
        if (const fs::path relative = path.lexically_relative(folder_);
            !relative.empty() && *relative.begin() != "..") {
            return encoded(relative);
        }
    }
    return "file://" + encoded(whole);
}

}  // namespace winnow::cli
