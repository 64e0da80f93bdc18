#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace winnow::cli {

/// Names files by URI: relative to the working folder if they are under it, and else with `file:`.
class Uris {
public:
    Uris();

    /// Of the working folder. It ends in a slash.
    [[nodiscard]] std::string base() const;

    /// `file` is any name that a log gives, also one from Windows. The result lasts until the next call.
    const std::string& of(std::string_view file);

private:
    [[nodiscard]] std::string find(std::string file) const;

    std::filesystem::path folder_;
    std::string last_file_;  // A log names the same file again and again.
    std::string last_uri_;
};

}  // namespace winnow::cli
