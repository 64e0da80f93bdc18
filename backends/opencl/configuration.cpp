#include "backends/opencl/configuration.hpp"

#include <vector>

#include <fmt/core.h>
#include <winnow/error.hpp>

#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::backend::opencl {
namespace {

std::vector<std::string> words_of(std::string_view list) {
    std::vector<std::string> words;
    for (std::size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
        end = std::min(list.find(' ', begin), list.size());
        words.emplace_back(list.substr(begin, end - begin));
    }
    return words;
}

}  // namespace

std::string configured_variables(const Configuration& configuration) {
    return os::variables_like(words_of(configuration.variables), words_of(configuration.except));
}

std::string configured_files(const Configuration& configuration, const std::filesystem::path& library) {
    std::string text;
    for (const std::filesystem::path name : words_of(configuration.files)) {
        for (const std::filesystem::path& path : {library.parent_path() / name, name}) {
            if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
                try {
                    text += fmt::format("{}\n{}\n", name.string(), os::read_file(path, 1 << 20));
                } catch (const Error&) {  // Nor can the driver read it.
                }
            }
        }
    }
    return text;
}

}  // namespace winnow::backend::opencl
