// A journal is a hash table whose slots are file names. That bounds it with no count to keep and no lock, and a writer
// never lists the folder, nor changes or removes a file, which may be another user's.
//
// Logs that differ only in numbers, addresses and paths have one form. The first log of a form goes in the front of
// the table and the others in the back, so that no number of them can take the room of something new.

#include "log/journal.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>
#include <winnow/error.hpp>

#include "log/line_form.hpp"
#include "log/parser.hpp"
#include "log/printable.hpp"
#include "log/repeats.hpp"
#include "log/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace winnow::log {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t front_slots = 3072;
constexpr std::size_t back_slots = max_journal_records - front_slots;
constexpr std::size_t back_slots_of_a_form = 256;
constexpr std::uint64_t most_probes = 16;

constexpr std::string_view extension = ".winnow-log";
constexpr std::string_view magic = "winnow journal ";
constexpr unsigned format = 1;
constexpr std::size_t longest_field = 256;
constexpr std::size_t max_record_size = std::size_t{1} << 20U;

std::uint64_t hash(std::string_view bytes, std::uint64_t seed = 0) {
    return XXH64(bytes.data(), bytes.size(), seed);
}

std::string hex(std::uint64_t number) {
    return fmt::format("{:016x}", number);
}

/// What a log is known by.
struct Keys {
    std::string form;
    std::string id;
};

Keys keys_of(const JournalRecord& record) {
    const std::uint64_t compiler = hash(record.driver, hash(record.vendor, record.succeeded ? 1 : 0));
    std::uint64_t form = compiler;
    for (LineCursor at{record.log}; !at.at_end(); at.advance()) {
        form = hash(form_of(at.line()).text, form);
    }
    // Temporary files, durations and times of day, which make no log a new one.
    static const RE2& fleeting = *new RE2{R"([^\s'"(:]*(?:/tmp|/temp|/comgr-|/OCL)[^\s'"(),:]*)"
                                          R"(|\d+(?:\.\d+)? ?(?:[mun]?s|secs?|seconds)\b|\d\d:\d\d:\d\d(?:\.\d+)?\s)",
                                          RE2::Latin1};
    std::string lasting = fmt::format("{}\n{}\n{}", record.application, record.source, record.log);
    RE2::GlobalReplace(&lasting, fleeting, "");
    return {hex(form), hex(hash(lasting, compiler))};
}

/// Whole entries of a long log. Those with a position, which a grammar knows, get half of the room; and of the others,
/// one of each form is enough.
std::string abridged(std::string_view raw) {
    constexpr std::size_t most_read = std::size_t{1} << 20U;
    std::string storage;
    const std::string_view text = plain_text(raw.substr(0, most_read), storage);
    std::string kept;
    Repeats forms;
    for (Parser parser{text}; !parser.at_end();) {
        const std::string_view first = parser.next_line().line();
        Entry entry;
        parser.read(entry);
        const char* const end = parser.at_end() ? text.data() + text.size() : parser.next_line().line().data();
        const std::string_view lines{first.data(), end};
        const std::size_t size = kept.size() + lines.size();
        const bool is_cut = parser.at_end() && raw.size() > most_read;
        if (entry.line != 0 ? size <= max_journal_log_size / 2
                            : size <= max_journal_log_size && forms.is_first(form_of(first).text)) {
            kept += is_cut ? "" : lines;
        }
    }
    return kept;
}

// Format 1 is the magic and the format's number, a line `name: value` for each field, an empty line, and the log. The
// first field is a checksum of all that follows its line. A reader passes over fields that it does not know.

std::string encode(const JournalRecord& record, const Keys& keys) {
    const auto field = [](std::string_view text) { return printable(text.substr(0, longest_field)); };
    const std::string body =
        fmt::format("form: {}\nid: {}\nvendor: {}\ndriver: {}\napplication: {}\nsource: {}\nsucceeded: {}\n\n{}",
                    keys.form, keys.id, field(record.vendor), field(record.driver), field(record.application),
                    field(record.source), record.succeeded, record.log);
    return fmt::format("{}{}\nchecksum: {}\n{}", magic, format, hex(hash(body)), body);
}

/// Its views point into `bytes`. An Error says why they are no record.
std::pair<JournalRecord, Keys> decode(std::string_view bytes) {
    if (!take_prefix(bytes, magic)) {
        throw Error{"it is not a record of a journal"};
    }
    const auto found = take_first_number(bytes);
    if (found > format) {
        throw Error{fmt::format("it has format {}, and this winnow reads format {}: upgrade it", *found, format)};
    }
    const std::size_t end = bytes.find("\n\n");
    std::map<std::string_view, std::string_view> fields;
    for (LineCursor at{bytes.substr(0, end)}; !at.at_end(); at.advance()) {
        const std::string_view name = at.line().substr(0, at.line().find(':'));
        fields[name] = trim_left(at.line().substr(std::min(name.size() + 1, at.line().size())));
    }
    if (found != format || !bytes.starts_with('\n') || end == std::string_view::npos ||
        fields["checksum"] != hex(hash(bytes.substr(bytes.find('\n', 1) + 1)))) {
        throw Error{"it is damaged or cut short"};
    }
    return {{fields["vendor"], fields["driver"], fields["source"], fields["succeeded"] == "true", bytes.substr(end + 2),
             fields["application"]},
            {std::string{fields["form"]}, std::string{fields["id"]}}};
}

/// Finds the slot of one record.
class SlotFinder {
public:
    SlotFinder(fs::path folder, const JournalRecord& record)
        : folder_{std::move(folder)}, keys_{keys_of(record)}, bytes_{encode(record, keys_)} {}

    void keep() const {
        for (std::uint64_t probe = 0; probe < most_probes; ++probe) {
            const std::optional<Keys> holder = offer(hash(keys_.form, probe) % front_slots);
            if (!holder) {
                return;
            }
            if (holder->form == keys_.form) {
                keep_in_back();
                return;
            }
        }
    }

private:
    void keep_in_back() const {
        for (std::uint64_t probe = 0; probe < most_probes; ++probe) {
            const std::uint64_t own_slot = hash(keys_.id, probe) % back_slots_of_a_form;
            if (!offer(front_slots + (hash(keys_.form) % back_slots + own_slot) % back_slots)) {
                return;
            }
        }
    }

    /// The keys of what else is in the slot, which are empty if it is no record. Nothing if there is no more to do: the
    /// record is there now, or the folder takes no file.
    [[nodiscard]] std::optional<Keys> offer(std::uint64_t slot) const {
        const fs::path file = folder_ / fmt::format("{:04}{}", slot, extension);
        std::error_code ignored;
        if (!fs::exists(fs::symlink_status(file, ignored)) && os::add_file(file, bytes_) != std::errc::file_exists) {
            return std::nullopt;
        }
        try {
            Keys holder = decode(os::read_plain_file(file, max_record_size)).second;
            return holder.id == keys_.id ? std::nullopt : std::optional{std::move(holder)};
        } catch (const Error&) {
            return Keys{};
        }
    }

    fs::path folder_;
    Keys keys_;
    std::string bytes_;
};

/// Spares the file system a program that is built again and again. It has no lock that a fork could leave held.
bool was_just_kept(std::string_view folder, const JournalRecord& record) {
    static std::array<std::atomic<std::uint64_t>, 256> recent;
    std::uint64_t all = record.succeeded ? 1 : 0;
    for (const std::string_view part :
         {folder, record.vendor, record.driver, record.source, record.log, record.application}) {
        all = hash(part, all);
    }
    return recent[all % recent.size()].exchange(all) == all;
}

void find_records(const fs::path& folder, std::vector<fs::path>& files,
                  const std::function<void(const std::string&)>& on_problem) {
    std::error_code error;
    std::size_t in_front = 0;
    for (fs::directory_iterator at{folder, error}; !error && at != fs::directory_iterator{}; at.increment(error)) {
        if (std::error_code ignored; fs::is_directory(at->symlink_status(ignored))) {
            find_records(at->path(), files, on_problem);
        } else if (at->path().extension() == extension) {
            files.push_back(at->path());
            in_front += at->path().stem() < std::to_string(front_slots) ? 1U : 0U;
        }
    }
    if (error) {
        on_problem(fmt::format("skipped '{}': {}", folder.string(), error.message()));
    }
    if (in_front > front_slots * 3 / 4) {
        on_problem(
            fmt::format("'{}' is nearly full, and may miss new logs: move it away or empty it", folder.string()));
    }
}

}  // namespace

void keep_in_journal(const JournalRecord& record) noexcept {
    try {
        const auto folder = os::variable("WINNOW_JOURNAL");
        if (!folder || was_just_kept(*folder, record)) {
            return;
        }
        JournalRecord kept = record;
        kept.application = record.application.empty() ? os::program_name() : record.application;
        std::string shorter;
        if (record.log.size() > max_journal_log_size) {
            shorter = abridged(record.log);
            kept.log = shorter;
        }
        SlotFinder{*folder, kept}.keep();
    } catch (const std::exception&) {
        // The journal is not worth a build.
    }
}

void read_journal(const fs::path& path, const std::function<void(const JournalRecord&)>& visit,
                  const std::function<void(const std::string&)>& on_problem) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (error) {
        throw Error{fmt::format("cannot read '{}': {}", path.string(), error.message())};
    }
    std::vector<fs::path> files;
    is_folder ? find_records(path, files, on_problem) : files.push_back(path);
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        std::string bytes;
        JournalRecord record;
        try {
            bytes = is_folder ? os::read_plain_file(file, max_record_size) : os::read_file(file, max_record_size);
            record = decode(bytes).first;
        } catch (const Error& problem) {
            on_problem(fmt::format("skipped '{}': {}", file.string(), problem.what()));
            continue;
        }
        visit(record);
    }
}

}  // namespace winnow::log
