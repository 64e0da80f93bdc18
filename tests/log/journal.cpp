// The journal's writer and reader.

#include "log/journal.hpp"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "helpers.hpp"
#include "log/text.hpp"
#include "support/checks.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

namespace fs = std::filesystem;

const fs::path golden = WINNOW_GOLDEN_FOLDER "/journal-1.winnow-log";
const log::JournalRecord in_golden{"pocl",  "3.1", "heat.cl", false, "Licensed to Example Lab\n\nerror: bad\n",
                                   "solver"};

struct Contents {
    std::vector<std::string> heads;
    std::vector<std::string> logs;
    std::string problems;

    explicit Contents(const fs::path& path) {
        log::read_journal(
            path,
            [&](const log::JournalRecord& record) {
                heads.push_back(fmt::format("{}|{}|{}|{}|{}", record.vendor, record.driver, record.application,
                                            record.source, record.succeeded));
                logs.emplace_back(record.log);
            },
            [&](const std::string& problem) { problems += problem + '\n'; });
    }
};

struct WithJournal : Folder {
    fs::path journal = path("new/journal");
    Variable variable{"WINNOW_JOURNAL", journal};

    [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator{journal}, {}}; }
};

void keep(const std::string& raw) {
    log::keep_in_journal({"pocl", "3.1", "k.cl", true, raw});
}

/// As other processes would: this one remembers what it has kept.
void in_processes(int count, const std::function<void(int)>& body) {
    std::vector<pid_t> children;
    for (int number = 0; number < count; ++number) {
        if (children.emplace_back(::fork()) == 0) {
            body(number);
            ::_exit(0);
        }
    }
    for (const pid_t child : children) {
        int status = -1;
        ::waitpid(child, &status, 0);
        BOOST_TEST(status == 0);
    }
}

/// A word that no other number gives.
std::string word_for(int number) {
    std::string word = std::to_string(number);
    std::ranges::transform(word, word.begin(), [](char digit) { return static_cast<char>(digit - '0' + 'k'); });
    return word;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(journal, WithJournal)

BOOST_AUTO_TEST_CASE(format_1_is_read_and_written_as_it_was_released) {
    const Contents contents{golden};
    BOOST_TEST(contents.heads == std::vector<std::string>{"pocl|3.1|solver|heat.cl|false"});
    BOOST_TEST(contents.logs.at(0) == in_golden.log);
    log::keep_in_journal(in_golden);
    BOOST_TEST(test::read(files().at(0)) == test::read(golden));
}

BOOST_AUTO_TEST_CASE(any_bytes_come_back) {
    const std::string raw{"\n\ncaf\xE9\0\r\nid: 1\n\n", 16};
    log::keep_in_journal({"amd", "", "a\n\nsucceeded: false", true, raw});
    const Contents contents{journal};
    BOOST_TEST(contents.heads.at(0) == "amd||test_log|a\\x0A\\x0Asucceeded: false|true");
    BOOST_TEST(contents.logs.at(0) == raw);
}

BOOST_AUTO_TEST_CASE(many_processes_keep_each_log_once) {
    in_processes(8, [](int process) {
        for (int number = 0; number < 20; ++number) {
            keep("Pass " + word_for(number));
            keep(fmt::format("Seat {}", number));
            keep(fmt::format("/x/tempfile_{}.cl took {}.5 ms", word_for(process), number));
        }
    });
    BOOST_TEST(Contents{journal}.logs.size() == 41U);
    BOOST_TEST(files().size() == 41U);
}

BOOST_AUTO_TEST_CASE(logs_of_one_form_crowd_out_no_other) {
    for (int number = 0; number < 600; ++number) {
        keep(fmt::format("Heap at {:#x}", number));
    }
    const std::size_t of_one_form = files().size();
    BOOST_TEST((of_one_form > 200 && of_one_form <= 257));
    keep("Something new");
    BOOST_TEST(files().size() == of_one_form + 1);
}

BOOST_AUTO_TEST_CASE(a_full_journal_grows_no_more_and_says_so) {
    for (int number = 0; number < 4200; ++number) {
        keep("Pass " + word_for(number));
    }
    BOOST_TEST(files().size() <= log::max_journal_records);
    BOOST_TEST(contains(Contents{journal}.problems, "is nearly full"));
}

BOOST_AUTO_TEST_CASE(a_long_log_keeps_whole_entries_and_its_unknown_lines) {
    std::string raw;
    for (int line = 1; line < 5000; ++line) {
        raw += fmt::format("k.cl:{}:5: warning: odd\nint n;\n    ^\nStep {}\n{}", line, line,
                           line == 4000 ? "Rare\n" : "");
    }
    keep(raw);
    const std::string kept = Contents{journal}.logs.at(0);
    BOOST_TEST(kept.size() <= log::max_journal_log_size);
    BOOST_TEST(std::ranges::count(sorted(kept, "pocl").entries(), Kind::unknown, &Entry::kind) == 2);
    BOOST_TEST(kept.ends_with("^\nRare\n"));
}

BOOST_AUTO_TEST_CASE(whoever_may_read_the_folder_may_read_a_record) {
    for (const auto& [folder, file] : {std::pair{01777, 0644}, {0770, 0640}, {01733, 0600}}) {
        fs::remove_all(journal);
        fs::create_directories(journal);
        fs::permissions(journal, static_cast<fs::perms>(folder));
        keep(word_for(folder));
        BOOST_TEST(static_cast<int>(fs::status(files().at(0)).permissions()) == file);
    }
}

BOOST_AUTO_TEST_CASE(nothing_in_its_way_stops_the_writer) {
    const auto keep_anew = [] { in_processes(1, [](int) { keep("Done."); }); };
    write("new", "a file in the folder's place");
    keep_anew();
    fs::remove(path("new"));

    keep_anew();
    const fs::path slot = files().at(0);
    fs::remove(slot);
    BOOST_TEST_REQUIRE(::mkfifo(slot.c_str(), 0666) == 0);
    keep_anew();
    const Contents contents{journal};
    BOOST_TEST(contents.logs == std::vector<std::string>{"Done."});
    BOOST_TEST(contains(contents.problems, "not a plain file"));
}

BOOST_AUTO_TEST_CASE(a_damaged_or_later_record_is_named_and_skipped) {
    const std::string whole = test::read(golden);
    std::mt19937 random{1};
    for (int round = 0; round < 300; ++round) {
        std::string bytes = whole;
        const std::size_t at = random() % bytes.size();
        if (round % 2 == 0) {
            bytes.resize(at);
        } else {
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << (random() % 8)));
        }
        const Contents contents{write("bad", bytes)};
        BOOST_TEST_REQUIRE((contents.logs.empty() && log::contains(contents.problems, "/bad': it ")), bytes);
    }
    BOOST_TEST(contains(Contents{write("later", "winnow journal 2\n")}.problems, "has format 2"));
    CHECK_REFUSED(Contents{path("absent")}, "No such file");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
