// The arrays that describe a run, as views of the running solver. docs/file-format.md says what each holds.
#pragma once

#include "src/solver/distributed_array.hpp"
#include "src/solver/epoch_loop.hpp"

namespace rookery {

class SnapshotViews {
  public:
    SnapshotViews(const LoopContext& context, EpochLoop& loop)
        : specification_(context.specification),
          ranks_(context.ranks),
          resources_(context.resources),
          place_(resources_.place()),
          loop_(loop) {}

    /// Returns the arrays under /best, /history and /islands. They must be read in this order.
    std::vector<DistributedArray> results(const BestPoint& best) const;

    /// Returns the arrays under /state. It rearranges the populations in memory.
    std::vector<DistributedArray> state() const;

  private:
    DistributedArray best_position(const BestPoint& best) const;
    DistributedArray island_positions() const;

    /// The array lies in the back end's memory, or on the host. Without `by_island` it has one row for the
    /// whole run.
    DistributedArray view_of(const StateArray& array, bool by_island, bool on_host) const;

    const Specification& specification_;
    const mpi::Communicator& ranks_;
    const RankResources& resources_;
    mpi::GridPlace place_;
    EpochLoop& loop_;
};

}  // namespace rookery
