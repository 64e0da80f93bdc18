#include <list>

#include <boost/test/unit_test.hpp>

#include "os/environment.hpp"
#include "support/sandbox.hpp"

namespace winnow::test {
namespace {

using Names = std::pair<const char*, const char*>;

constexpr Names open_mpi{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"};
constexpr Names mvapich2{"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK"};
constexpr Names mvapich3{"PMI_ID", "MVP_COMM_WORLD_LOCAL_RANK"};
constexpr Names hydra{"PMI_RANK", "MPI_LOCALRANKID"};
constexpr Names flux{"FLUX_TASK_RANK", "FLUX_TASK_LOCAL_ID"};
constexpr Names jsrun{"JSM_NAMESPACE_RANK", "JSM_NAMESPACE_LOCAL_RANK"};
constexpr Names pals{"PALS_RANKID", "PALS_LOCAL_RANKID"};
constexpr Names slurm{"SLURM_PROCID", "SLURM_LOCALID"};

/// Checks the ranks of a process that `inner` starts, inside a task of each of `outer`.
void check_ranks(const Names& inner, std::initializer_list<Names> outer) {
    std::list<Variable> variables;
    for (const auto& [job, local] : outer) {
        variables.emplace_back(job, "1");
        variables.emplace_back(local, "0");
    }
    variables.emplace_back(inner.first, "11");
    variables.emplace_back(inner.second, "3");
    BOOST_TEST((os::job_rank() == 11U), inner.first);
    BOOST_TEST((os::local_rank() == 3U), inner.second);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(ranks)

BOOST_AUTO_TEST_CASE(each_launcher_gives_both) {
    for (const Names& launcher : {open_mpi, mvapich2, mvapich3, hydra, flux, jsrun, pals, slurm}) {
        check_ranks(launcher, {});
    }
}

BOOST_AUTO_TEST_CASE(the_innermost_launcher_counts) {
    for (const Names& launcher : {open_mpi, mvapich2, mvapich3, hydra}) {
        check_ranks(launcher, {flux, pals, slurm});
    }
    check_ranks(flux, {pals, slurm, {"PMIX_RANK", "PMI_LOCAL_RANK"}});
    check_ranks(pals, {slurm});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace winnow::test
