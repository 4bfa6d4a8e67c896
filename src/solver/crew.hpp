// The ranks that carry out a command together, and fail together.
#pragma once

#include <new>

#include "kernels/core/error.hpp"
#include "mpi/agreement.hpp"
#include "rookery/rookery.hpp"
#include "src/solver/console.hpp"

namespace rookery {

/// A rank's share of its node.
struct Seat {
    int rank;  ///< Among the node's.
    int ranks;
    int cores;
};

class Crew {
  public:
    Crew(MPI_Comm communicator, bool quiet)
        : ranks_(communicator), agreement_(communicator), console_(ranks_.is_root(), quiet) {}

    /// One rank by itself, beside others that do other work. It prints nothing, and keeps its warnings.
    explicit Crew(Seat seat) : agreement_(MPI_COMM_NULL), console_(false, true), seat_(seat) {}

    const std::optional<Seat>& seat() const { return seat_; }
    const mpi::Ranks& ranks() const { return ranks_; }
    const Console& console() const { return console_; }

    /// See mpi::Agreement::confirm().
    void confirm() const { agreement_.confirm(); }

    /// Returns what `work` does, or throws the same Error on every rank if it fails on any.
    template <class Work>
    auto together(Work work) const {
        try {
            auto result = attempt(work);
            confirm();
            return result;
        } catch (const mpi::SharedFailure& failure) {
            console_.clear_bar();
            throw Error(static_cast<Status>(failure.status()), failure.what());
        }
    }

  private:
    template <class Work>
    auto attempt(Work work) const {
        try {
            return work();
        } catch (const mpi::SharedFailure&) {
            throw;
        } catch (const InputError& error) {
            agreement_.fail(static_cast<int>(Status::bad_input), error.what());
        } catch (const std::bad_alloc&) {
            agreement_.fail(static_cast<int>(Status::failure), "the host is out of memory");
        } catch (const std::exception& error) {
            agreement_.fail(static_cast<int>(Status::failure), error.what());
        }
    }

    mpi::Ranks ranks_;
    mpi::Agreement agreement_;
    Console console_;
    std::optional<Seat> seat_;
};

}  // namespace rookery
