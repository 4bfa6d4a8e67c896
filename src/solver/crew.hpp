// The ranks that carry out a command together, and fail together.
#pragma once

#include <new>

#include "kernels/core/error.hpp"
#include "mpi/agreement.hpp"
#include "rookery/rookery.hpp"
#include "src/solver/console.hpp"
#include "src/solver/watchdog.hpp"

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
        : ranks_(communicator), agreement_(communicator), console_(ranks_.is_root(), quiet), watchdog_(ranks_.is_root()) {}

    /// One rank by itself, beside others that do other work. It prints nothing, and keeps its warnings.
    explicit Crew(Seat seat) : agreement_(MPI_COMM_NULL), console_(false, true), watchdog_(true), seat_(seat) {}

    const std::optional<Seat>& seat() const { return seat_; }
    const mpi::Ranks& ranks() const { return ranks_; }
    const Console& console() const { return console_; }
    Watchdog& watchdog() const { return watchdog_; }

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

    /// The same, but the failure is still to be caught by together(). Work that uses NCCL goes in here, with its
    /// communicators made outside: their teardown waits for the other ranks, so it must follow the agreement.
    template <class Work>
    auto attempt(Work work) const {
        try {
            return watched(work);
        } catch (const mpi::SharedFailure&) {
            throw;
        } catch (const InputError& error) {
            agreement_.fail(static_cast<int>(Status::bad_input), error.what());
        } catch (const Interruption& error) {
            agreement_.fail(static_cast<int>(Status::interrupted), error.what());
        } catch (const std::bad_alloc&) {
            agreement_.fail(static_cast<int>(Status::failure), "the host is out of memory");
        } catch (const std::exception& error) {
            agreement_.fail(static_cast<int>(Status::failure), error.what());
        }
    }

  private:
    template <class Work>
    auto watched(Work work) const {
        const auto end_watch = [](Watchdog* watchdog) { watchdog->enter(Watchdog::Stage::unwatched); };
        const std::unique_ptr<Watchdog, decltype(end_watch)> on_return(&watchdog_, end_watch);
        return work();
    }

    mpi::Ranks ranks_;
    mpi::Agreement agreement_;
    Console console_;
    mutable Watchdog watchdog_;
    std::optional<Seat> seat_;
};

}  // namespace rookery
