#pragma once

#include <mpi.h>

#include <optional>
#include <string>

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

    /// Says so if a launcher has started several tasks that MPI has not joined. Each would make the whole run
    /// by itself.
    std::optional<std::string> launch_fault() const;

  private:
    bool launched_;
};

}  // namespace rookery::mpi
