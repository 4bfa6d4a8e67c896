// Turns one rank's failure into everyone's, so that none is left waiting.
#pragma once

#include <chrono>
#include <stdexcept>

#include "mpi/communicator.hpp"

namespace rookery::mpi {

/// Thrown on every rank at once, with the same content.
class SharedFailure : public std::runtime_error {
  public:
    SharedFailure(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

    int status() const { return status_; }

  private:
    int status_;
};

class Agreement {
  public:
    /// Uses a communicator of its own, so that a failing rank is never matched with another collective.
    explicit Agreement(MPI_Comm given, std::chrono::seconds patience = std::chrono::seconds(20))
        : ranks_(given), patience_(patience) {}

    /// Says that this rank is well, and throws SharedFailure if another is not. Call it after any stretch of
    /// work that may fail on some ranks only, before the next collective.
    void check_all_ranks() const;

    /// Meets the others at their next confirm() or fail(), and throws the lowest failing rank's failure. If
    /// they do not come in time they are stuck on this rank: it then prints the message and aborts the job.
    [[noreturn]] void fail(int status, const std::string& message) const;

  private:
    [[noreturn]] void share(int failing_rank, int status, std::string message) const;

    Communicator ranks_;
    std::chrono::seconds patience_;
};

}  // namespace rookery::mpi
