// The ranks that carry out a command together, and fail together.
#pragma once

#include <new>

#include "kernels/core/error.hpp"
#include "mpi/agreement.hpp"
#include "rookery/rookery.hpp"
#include "src/driver/console.hpp"
#include "src/driver/watchdog.hpp"

namespace rookery {

/// A rank's share of its node.
struct NodeShare {
    int rank;  ///< Among the node's.
    int ranks;
    int cores;
};

class RunContext {
  public:
    RunContext(MPI_Comm communicator, bool quiet)
        : ranks_(communicator),
          agreement_(communicator),
          console_(ranks_.is_root(), quiet),
          watchdog_(ranks_.is_root()) {}

    /// One rank by itself, beside others that do other work. It prints nothing, and keeps its warnings.
    explicit RunContext(NodeShare node_share)
        : agreement_(MPI_COMM_NULL), console_(false, true), watchdog_(true), node_share_(node_share) {}

    const std::optional<NodeShare>& node_share() const { return node_share_; }
    const mpi::Communicator& ranks() const { return ranks_; }
    const Console& console() const { return console_; }
    Watchdog& watchdog() const { return watchdog_; }

    /// See mpi::Agreement::confirm().
    void check_all_ranks() const { agreement_.check_all_ranks(); }

    /// Returns what `work` does, or throws the same Error on every rank if it fails on any.
    template <class Work>
    auto run_collectively(Work work) const {
        try {
            auto result = attempt(work);
            check_all_ranks();
            return result;
        } catch (const mpi::SharedFailure& failure) {
            console_.clear_bar();
            throw Error(static_cast<Status>(failure.status()), failure.what());
        }
    }

    /// The same, but the failure is still to be caught by together(). Work that uses NCCL goes in here, with
    /// its communicators made outside: their teardown waits for the other ranks, so it must follow the
    /// agreement.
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

    mpi::Communicator ranks_;
    mpi::Agreement agreement_;
    Console console_;
    mutable Watchdog watchdog_;
    std::optional<NodeShare> node_share_;
};

}  // namespace rookery
