#include "support/sandbox.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace winnow::test {
namespace {

void set(const std::string& name, const std::optional<std::string>& value) {
    if (value) {
        ::setenv(name.c_str(), value->c_str(), 1);
    } else {
        ::unsetenv(name.c_str());
    }
}

}  // namespace

Folder::Folder() {
    std::string name = std::filesystem::temp_directory_path() / "winnow tést XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), name};
    }
    path_ = std::filesystem::canonical(name);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << bytes;
    return file;
}

std::string Folder::read(const std::filesystem::path& name) const {
    return test::read(path(name));
}

std::string read(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

Variable::Variable(std::string name, const std::optional<std::string>& value) : name_{std::move(name)} {
    if (const char* before = std::getenv(name_.c_str())) {
        before_ = before;
    }
    set(name_, value);
}

Variable::~Variable() {
    set(name_, before_);
}

std::optional<std::string> sole_target() {
    const char* target = std::getenv("WINNOW_TEST_TARGET");
    return target != nullptr ? std::optional<std::string>{target} : std::nullopt;
}

std::vector<std::string> required_vendors() {
    const char* variable = std::getenv("WINNOW_TEST_VENDORS");
    std::istringstream list{variable != nullptr ? variable : ""};
    std::vector<std::string> required;
    for (std::string item; std::getline(list, item, ',');) {
        if (sole_target() ? item == sole_target() : item.find(':') == std::string::npos) {
            required.push_back(item);
        }
    }
    return required;
}

}  // namespace winnow::test
