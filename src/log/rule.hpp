#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <winnow/log.hpp>

#include "log/pattern.hpp"

namespace winnow::log {

/// The vendors that have rules of their own, and the id of every other platform.
inline constexpr std::array<std::string_view, 12> vendor_ids = {"intel-cpu", "intel-gpu", "nvidia-opencl", "nvrtc",
                                                                "amd",       "apple",     "pocl",          "mesa",
                                                                "arm",       "qualcomm",  "oclgrind",      "unknown"};

/// What a rule's `kind` can say: a Kind, or that the line only repeats that the build failed.
enum class Verdict { error, warning, unknown, remark, noise, summary };

inline constexpr std::array<std::string_view, 6> verdict_names = {"error",  "warning", "unknown",
                                                                  "remark", "noise",   "summary"};

constexpr std::string_view name_of(Verdict verdict) {
    return verdict_names[static_cast<std::size_t>(verdict)];
}

/// Something written in a rule file, with its line there.
struct Mention {
    std::string text;
    unsigned line = 0;
};

/// One `[[rule]]`. docs/rules.md explains each key. What is empty was not given.
struct Rule {
    std::string id{};
    unsigned line = 0;
    std::string reason{};
    std::vector<Mention> examples{};

    // Selectors
    std::vector<std::string> vendors{};
    std::optional<Pattern> driver{};
    std::optional<Pattern> text{};
    std::optional<Pattern> message{};
    std::optional<Pattern> source{};
    std::string code{};
    Mention check{};
    std::vector<std::string> files{};
    std::string with_code{};

    // Effects
    std::optional<Verdict> kind{};
    std::string sets_check{};
    std::optional<Pattern> continues{};
    bool is_source = false;

    /// An empty vendor is every vendor.
    [[nodiscard]] bool is_for(std::string_view vendor) const;
    [[nodiscard]] bool is_for_driver(std::string_view version) const { return !driver || driver->matches(version); }

    /// Whether the selectors that concern one entry hold. `with_code` concerns the whole log, and is the caller's.
    /// `message` comes first: anchored, it rules most entries out by one byte, where `text` would search the line.
    [[nodiscard]] bool selects(const Entry& entry, std::string_view own_line) const {
        return (!message || message->matches(entry.message)) && (!text || text->matches(own_line)) &&
               (code.empty() || code == entry.code) && (check.text.empty() || check.text == entry.check) &&
               (files.empty() || selects_file(entry.file)) && (!source || selects_source(entry));
    }

    [[nodiscard]] bool selects_file(const std::string& file) const;
    [[nodiscard]] bool selects_source(const Entry& entry) const;

    /// Gives a selected entry the facts that the patterns name.
    void capture(Entry& entry, std::string_view own_line) const;
};

}  // namespace winnow::log
