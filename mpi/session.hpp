#pragma once

#include <mpi.h>

namespace rookery::mpi {

/// Starts MPI if a launcher started this process, and ends it. A plain start skips MPI, which would cost
/// up to a second and fail on a machine without ssh.
class Session {
  public:
    Session(int& argc, char**& argv);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// MPI_COMM_NULL after a plain start.
    MPI_Comm world() const { return launched_ ? MPI_COMM_WORLD : MPI_COMM_NULL; }

    /// How many tasks srun has started without the means for MPI to join them; else 0.
    static int unconnected_tasks();

  private:
    bool launched_;
};

}  // namespace rookery::mpi
