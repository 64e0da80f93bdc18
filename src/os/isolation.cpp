#include "os/isolation.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "os/child.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::os {
namespace {

namespace fs = std::filesystem;

/// The first byte of the child's answer.
constexpr char returned = '+';
constexpr char threw = '-';

constexpr const char* output_name = "winnow-output";
constexpr std::size_t output_limit = std::size_t{128} << 20U;

class ScratchFolder {
public:
    ScratchFolder() {
        const fs::path parent = fs::absolute(variable("TMPDIR").value_or(P_tmpdir));
        std::string name = parent / "winnow-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            throw Error{fmt::format("cannot make a folder in '{}': {}. Name another in TMPDIR", parent.string(),
                                    std::generic_category().message(errno))};
        }
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

void move_into(const fs::path& folder) {
    fs::current_path(folder);
    set_variable("TMPDIR", folder.c_str());
    const int output = ::open(output_name, O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    ::dup2(output, STDOUT_FILENO);
    ::dup2(output, STDERR_FILENO);
}

}  // namespace

Isolated run_isolated(const std::function<std::string()>& body) {
    const ScratchFolder folder;
    const ChildsEnd end = run_in_child([&](int parent) {
        try {
            move_into(folder.path());
            write_all(parent, returned + body());
        } catch (const std::exception& error) {
            write_all(parent, threw + std::string{error.what()});
        }
    });
    Isolated result;
    result.crash = end.failure;
    result.printed = read_file(folder.path() / output_name, output_limit);
    if (end.failure.empty() && !end.written.empty()) {
        (end.written.front() == returned ? result.value.emplace() : result.error) = end.written.substr(1);
    }
    return result;
}

}  // namespace winnow::os
