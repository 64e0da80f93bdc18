#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include <boost/test/unit_test.hpp>

#include "support/sandbox.hpp"

namespace winnow::test {

struct Run {
    int status;
    std::string out;
    std::string err;
};

/// Runs command lines in a scratch folder, which also holds their configuration and cache, with `winnow` on the path.
class Shell : public Folder {
public:
    [[nodiscard]] Run run(const std::string& command) const {
        const std::string script =
            "cd '" + path().string() + "' && export PATH='" WINNOW_BIN_FOLDER "':\"$PATH\" " +
            R"(XDG_CONFIG_HOME="$PWD/config" WINNOW_CACHE_DIR="$PWD/cache" && )" +
            "unset NO_COLOR WINNOW_CACHE WINNOW_JOURNAL WINNOW_RULES WINNOW_SHOW WINNOW_WARNINGS && { " + command +
            "; } </dev/null >.out 2>.err";
        const int status = std::system(script.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
    }

    /// Checks that a command is refused as wrong usage, with `cause` in its message and no result.
    void refuses(const std::string& command, std::string_view cause) const {
        const Run result = run(command);
        BOOST_TEST((result.status == 2 && result.out.empty() && result.err.find(cause) != std::string::npos),
                   command << " gave " << result.status << ", " << result.out << result.err);
    }
};

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace winnow::test
