// What mpirun or srun tells a process through its environment.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

namespace rookery::mpi {

inline bool has_launcher() {
    constexpr std::array marks{"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK", "PMI_ID"};
    return std::ranges::any_of(marks, [](const char* name) { return std::getenv(name) != nullptr; });
}

/// Returns the fewest tasks that the launcher can have started. Slurm is asked last, since mpirun uses srun
/// to start its own daemons.
inline int launched_tasks() {
    const auto number_in = [](const char* variable) {
        const char* text = std::getenv(variable);
        return text == nullptr ? std::nullopt : std::optional(std::atoi(text));
    };
    for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const auto size = number_in(variable)) return *size;
    }
    // With -pmi-port, MPICH's launcher tells a task only its own number and its node's count.
    if (const auto id = number_in("PMI_ID"))
        return std::max(*id + 1, number_in("MPI_LOCALNRANKS").value_or(1));
    return number_in("SLURM_STEP_NUM_TASKS").value_or(number_in("PMIX_RANK").value_or(0) + 1);
}

}  // namespace rookery::mpi
