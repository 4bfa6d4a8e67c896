#include "mpi/session.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "mpi/check.hpp"

namespace rookery::mpi {
namespace {

bool has_launcher() {
    constexpr std::array marks{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK", "PMI_ID"};
    return std::ranges::any_of(marks, [](const char* name) { return std::getenv(name) != nullptr; });
}

std::optional<int> number_in(const char* variable) {
    const char* text = std::getenv(variable);
    return text == nullptr ? std::nullopt : std::optional(std::atoi(text));
}

/// The fewest tasks that the launcher can have started. Slurm is asked last, since mpirun uses srun to start
/// its own daemons.
int launched_tasks() {
    for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const auto size = number_in(variable)) return *size;
    }
    // With -pmi-port, MPICH's launcher tells a task only its own number and its node's count.
    if (const auto id = number_in("PMI_ID"))
        return std::max(*id + 1, number_in("MPI_LOCALNRANKS").value_or(1));
    return number_in("SLURM_STEP_NUM_TASKS").value_or(number_in("PMIX_RANK").value_or(0) + 1);
}

}  // namespace

Session::Session(int& argc, char**& argv) : launched_(has_launcher()) {
    int provided = 0;
    if (launched_) ROOKERY_MPI_CHECK(MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided));
}

std::optional<std::string> Session::launch_fault() const {
    int size = 1;
    if (launched_) ROOKERY_MPI_CHECK(MPI_Comm_size(MPI_COMM_WORLD, &size));
    const int tasks = launched_tasks();
    if (size > 1 || tasks <= 1) return std::nullopt;
    if (!launched_) {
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

Session::~Session() {
    if (!launched_) return;
    // One rank's nonzero exit ends the rest, so none leaves before all have printed.
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}

}  // namespace rookery::mpi
