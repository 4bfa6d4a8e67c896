#include "mpi/session.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "mpi/check.hpp"

namespace rookery::mpi {
namespace {

bool has_launcher() {
    constexpr std::array marks{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"};
    return std::ranges::any_of(marks, [](const char* name) { return std::getenv(name) != nullptr; });
}

}  // namespace

Session::Session(int& argc, char**& argv) : launched_(has_launcher()) {
    int provided = 0;
    if (launched_) ROOKERY_MPI_CHECK(MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided));
}

int Session::unconnected_tasks() {
    const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
    return tasks == nullptr || has_launcher() ? 0 : std::atoi(tasks);
}

Session::~Session() {
    if (!launched_) return;
    // One rank's nonzero exit ends the rest, so none leaves before all have printed.
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}

}  // namespace rookery::mpi
