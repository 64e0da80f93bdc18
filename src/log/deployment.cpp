#include "log/deployment.hpp"

#include <algorithm>
#include <mutex>
#include <sstream>

#include <fmt/core.h>
#include <winnow/detail/access.hpp>
#include <winnow/error.hpp>

#include "log/render.hpp"
#include "log/reporter.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::log {
namespace {

namespace fs = std::filesystem;

/// What is on disk: the name and text of each file, and why any could not be read.
struct Texts {
    std::vector<std::pair<std::string, std::string>> files;
    std::vector<std::string> failures;

    bool operator==(const Texts&) const = default;
};

struct Deployment {
    Texts texts;
    RuleFiles layers;
    std::vector<std::string> broken;
};

/// Those that exist: they are optional, and what the variable names is not.
std::vector<fs::path> standard_folders() {
    std::vector<fs::path> folders = {"/etc/winnow/rules.d"};
    if (const auto folder = os::config_folder()) {
        folders.push_back(*folder / "rules.d");
    }
    std::erase_if(folders, [](const fs::path& folder) {
        std::error_code ignored;
        return !fs::is_directory(folder, ignored);
    });
    return folders;
}

std::vector<fs::path> paths_in_variable() {
    std::vector<fs::path> paths;
    if (const auto variable = os::variable("WINNOW_RULES")) {
        std::istringstream list{*variable};
        for (std::string path; std::getline(list, path, ':');) {
            if (!path.empty()) {
                paths.emplace_back(path);
            }
        }
    }
    return paths;
}

void noting_failure(std::vector<std::string>& failures, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        failures.emplace_back(error.what());
    }
}

/// `origin` goes before each failure, to say where its path came from.
void read_into(Texts& texts, const std::vector<fs::path>& paths, const std::string& origin) {
    std::vector<std::string> failures;
    for (const fs::path& path : paths) {
        std::vector<fs::path> files;
        noting_failure(failures, [&] { files = rule_files_at(path); });
        for (const fs::path& file : files) {
            noting_failure(failures, [&] { texts.files.emplace_back(file, os::read_file(file, max_rule_file_size)); });
        }
    }
    for (const std::string& failure : failures) {
        texts.failures.push_back(origin + failure);
    }
}

Texts read_texts() {
    Texts texts;
    read_into(texts, standard_folders(), "");
    read_into(texts, paths_in_variable(), "WINNOW_RULES: ");
    return texts;
}

/// Reading the files takes microseconds and loading them milliseconds, so the last result serves while they are equal.
std::shared_ptr<const Deployment> load(Texts texts) {
    struct Memo {
        std::mutex mutex;
        std::shared_ptr<const Deployment> last;
    };
    static auto* const memo = new Memo;  // Never destroyed, so that a build can run while the process exits.
    const std::lock_guard lock{memo->mutex};
    if (!memo->last || memo->last->texts != texts) {
        auto fresh = std::make_shared<Deployment>();
        fresh->broken = texts.failures;
        for (const auto& file : texts.files) {
            noting_failure(fresh->broken,
                           [&] { fresh->layers.push_back(load_rule_file(file.second, file.first, fresh->layers)); });
        }
        fresh->texts = std::move(texts);
        memo->last = std::move(fresh);
    }
    return memo->last;
}

/// The layers under an application's own. A build reports the broken ones.
RuleFiles sound_deployment_rules() {
    return load(read_texts())->layers;
}

}  // namespace

RuleFiles deployment_rules(const std::function<void(const std::string&)>& on_broken) {
    const auto deployment = load(read_texts());
    std::for_each(deployment->broken.begin(), deployment->broken.end(), on_broken);
    return deployment->layers;
}

RuleFiles layers_for(const std::vector<Rules>& own) {
    return with_rules(deployment_rules(report_broken_rules), own);
}

RuleFiles with_rules(RuleFiles layers, const std::vector<Rules>& own) {
    for (const Rules& layer : own) {
        layers.push_back(std::static_pointer_cast<const RuleFile>(detail::Access::state(layer)));
    }
    return layers;
}

Show deployed_show() {
    const std::string name = os::variable("WINNOW_SHOW").value_or("warnings");
    const auto show = parse_show(name);
    if (!show) {
        throw Error{fmt::format("WINNOW_SHOW is '{}': set it to none, warnings, remarks or all", printable(name))};
    }
    return *show;
}

bool deployment_wants_all_warnings() {
    const std::string level = os::variable("WINNOW_WARNINGS").value_or("standard");
    if (level != "standard" && level != "all") {
        throw Error{fmt::format("WINNOW_WARNINGS is '{}': set it to 'all' or 'standard'", printable(level))};
    }
    return level == "all";
}

std::vector<fs::path> rule_files_at(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        return {path};
    }
    std::vector<fs::path> files;
    for (fs::directory_iterator entry{path, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        // Hidden files are editors' locks and the like.
        if (entry->path().extension() == ".toml" && !entry->path().filename().native().starts_with('.')) {
            files.push_back(entry->path());
        }
    }
    if (error) {
        throw Error{fmt::format("cannot read '{}': {}", path.string(), error.message())};
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::shared_ptr<const RuleFile> read_rule_file(const fs::path& path, const RuleFiles& earlier) {
    return load_rule_file(os::read_file(path, max_rule_file_size), path, earlier);
}

}  // namespace winnow::log

namespace winnow {

Rules Rules::from_file(const std::filesystem::path& path) {
    return Rules{log::read_rule_file(path, log::sound_deployment_rules())};
}

Rules Rules::from_text(std::string_view toml, std::string name) {
    return Rules{log::load_rule_file(toml, std::move(name), log::sound_deployment_rules())};
}

}  // namespace winnow
