// A task farm hands independent tasks to whichever rank is free.
#pragma once

#include <functional>
#include <optional>

#include "mpi/communicator.hpp"

namespace rookery::mpi {

struct TaskFarm {
    /// This is called on rank 0, and returns the next task, or nothing if none is left. It must not throw.
    std::function<std::optional<std::size_t>()> next;

    /// This is called on any rank. It must neither throw nor call MPI, since rank 0 runs it on a second
    /// thread.
    std::function<std::string(std::size_t task)> work;

    /// This is called on rank 0 as soon as a task has ended. It must not throw.
    std::function<void(std::size_t task, const std::string& answer)> done;

    /// Returns when every task has ended. It is collective.
    void run(const Communicator& ranks) const;
};

}  // namespace rookery::mpi
