// The datasets of a run's file, as views of the running solver.
#pragma once

#include "src/solver/epoch_loop.hpp"
#include "src/store/shared_array.hpp"

namespace rookery {

class SavedArrays {
  public:
    SavedArrays(const Config& config, const mpi::Communicator& ranks, const RankResources& resources)
        : config_(config),
          ranks_(ranks),
          resources_(resources),
          place_(resources.grid().place_of(ranks.rank())) {}

    /// /best, /history and /islands. They must be written in this order, before the run goes on.
    std::vector<DistributedArray> results(const EpochLoop& loop, const EpochLoop::Best& best) const;

    /// /state, to be written or read before the run goes on. It rearranges the populations in memory.
    std::vector<DistributedArray> state(Progress& progress) const;

    /// The position, whole, on every rank. Collective.
    std::vector<double> position(const EpochLoop::Best& best) const;

  private:
    void read_position(const EpochLoop::Best& best, Range columns, double* out) const;
    DistributedArray best_position(const EpochLoop::Best& best) const;
    DistributedArray island_positions() const;

    /// An array in the back end's memory, or on the host. Without `by_island` it has one row for the whole
    /// run.
    DistributedArray view_of(const StateArray& array, bool by_island, bool on_host) const;

    const Config& config_;
    const mpi::Communicator& ranks_;
    const RankResources& resources_;
    mpi::Place place_;
};

}  // namespace rookery
