#include "mpi/session.hpp"

#include "mpi/check.hpp"
#include "mpi/launcher.hpp"
#include "mpi/mpi_communicator.hpp"

namespace rookery::mpi {
namespace {

std::string describe_unjoined(int tasks) {
    if (!has_launcher()) {
        return fmt::format(
            "srun started {} tasks that cannot reach each other; use srun --mpi=pmix. To run each by "
            "itself, unset SLURM_STEP_NUM_TASKS",
            tasks);
    }
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> library{};
    int length = 0;
    ROOKERY_MPI_CHECK(MPI_Get_library_version(library.data(), &length));
    const std::string_view version = library.data();
    return fmt::format(
        "the launcher started {} or more tasks that cannot reach each other, since it does not belong to "
        "the MPI that Rookery was built with ({}); use that MPI's mpirun, or srun --mpi=pmix",
        tasks, version.substr(0, version.find_first_of(",\n")));
}

}  // namespace

Session::Session(int& argc, char**& argv) {
    if (int provided = 0; has_launcher()) {
        ROOKERY_MPI_CHECK(MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided));
        has_started_mpi_ = true;
        world_ = duplicate(MPI_COMM_WORLD);
    }
    if (const int tasks = launched_tasks(); tasks > 1 && world_->size() == 1)
        launch_fault_ = describe_unjoined(tasks);
}

Session::~Session() {
    world_.reset();
    if (!has_started_mpi_) return;  // A user's library may have started it, and then ends it too.
    // One rank's nonzero exit ends the rest, so none leaves before all have printed.
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}

}  // namespace rookery::mpi
