// `winnow rules unknown`.

#include "log/journal.hpp"

#include "shell.hpp"

namespace winnow::test {
namespace {

struct WithJournals : Shell {
    void keep(const char* folder, const log::JournalRecord& record) const {
        const Variable variable{"WINNOW_JOURNAL", path(folder)};
        log::keep_in_journal(record);
    }

    WithJournals() {
        keep("all/a", {"intel-cpu", "2025.1", "heat.cl", true, "Rare\nHeap at 0x7f3a1c000\nDone.", "solver"});
        keep("all/b", {"pocl", "3.1", "fft.cl", false, "Heap at 0x10\nHeap at 0xff\nerror: bad", "viewer"});
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(journal, WithJournals)

BOOST_AUTO_TEST_CASE(unknown_lines_are_ranked_and_their_drafts_hide_them) {
    const Run result = run("winnow rules unknown all/a all/b/*");
    BOOST_TEST(
        result.out.starts_with("# The unknown lines in 2 logs, most frequent first:\n"
                               "#      3  Heap at 0x7f3a1c000\n"
                               "#         from intel-cpu 2025.1, pocl 3.1, in solver (heat.cl), viewer (fft.cl)\n"
                               "#      1  Rare\n"),
        result.out);
    write("site.toml", result.out);
    BOOST_TEST(run("winnow rules check site.toml && WINNOW_RULES=site.toml winnow rules unknown all").out ==
               "site.toml: ok, 2 rules\n# No unknown line in 2 logs.\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_record_is_skipped) {
    const Run result = run("truncate -s 150 all/a/*; winnow rules unknown all");
    BOOST_TEST((result.status == 0 && contains(result.out, "2  Heap at 0x10")));
    BOOST_TEST(contains(result.err, "it is damaged"));
    BOOST_TEST(run("winnow rules unknown all/a").status == 2);
    refuses("winnow rules unknown absent", "cannot read 'absent'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
