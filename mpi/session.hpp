#pragma once

#include "mpi/communicator.hpp"

namespace rookery::mpi {

/// Starts MPI if a launcher started this process, and ends it. A plain start skips MPI, which would cost
/// up to a second and would fail on a machine without ssh.
class Session {
  public:
    Session(int& argc, char**& argv);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    const Communicator& world() const { return *world_; }

    /// Returns an error message if a launcher has started several tasks that MPI has not joined. Each of them
    /// would make the whole run by itself.
    const std::optional<std::string>& launch_fault() const { return launch_fault_; }

  private:
    std::unique_ptr<Communicator> world_ = make_serial_communicator();
    std::optional<std::string> launch_fault_;
    bool has_started_mpi_ = false;
};

}  // namespace rookery::mpi
