#pragma once

// The journal is a folder in which a deployment keeps its distinct build logs, to learn what its rules miss.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace winnow::log {

inline constexpr std::size_t max_journal_records = 4096;
/// Of a longer log, a record holds the entries that tell most.
inline constexpr std::size_t max_journal_log_size = std::size_t{64} << 10U;

/// One build, as the journal knows it.
struct JournalRecord {
    std::string_view vendor{};
    std::string_view driver{};  ///< Its version.
    std::string_view source{};  ///< Its name, if it has one.
    bool succeeded = true;
    std::string_view log{};
    std::string_view application{};  ///< If it is empty, the journal gets this process's name.
};

/// Keeps a build's log in the folder that WINNOW_JOURNAL names, unless it is there already or has no room. It takes no
/// lock, waits for no other process, and is silent whatever goes wrong.
void keep_in_journal(const JournalRecord& record) noexcept;

/// Visits the record in a file, or those in a folder and its subfolders. `on_problem` gets a sentence for each that is
/// damaged, unreadable or of a later format, and for a journal that is nearly full. A missing `path` is an Error.
void read_journal(const std::filesystem::path& path, const std::function<void(const JournalRecord&)>& visit,
                  const std::function<void(const std::string&)>& on_problem);

}  // namespace winnow::log
