// Deals independent tasks to whichever rank is free.
#pragma once

#include <functional>
#include <optional>

#include "mpi/communicator.hpp"

namespace rookery::mpi {

struct TaskFarm {
    /// On rank 0: the next task, or nothing if there is none left. It must not throw.
    std::function<std::optional<std::size_t>()> next;

    /// On any rank. It must neither throw nor call MPI, since rank 0 runs it on a second thread.
    std::function<std::string(std::size_t task)> work;

    /// On rank 0, as soon as a task has ended. It must not throw.
    std::function<void(std::size_t task, const std::string& answer)> done;

    /// Collective. Returns when every task has ended.
    void run(const Communicator& ranks) const;
};

}  // namespace rookery::mpi
