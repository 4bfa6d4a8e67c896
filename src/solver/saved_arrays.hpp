// The datasets of a run's file, as views of the running solver.
#pragma once

#include "src/solver/epoch_loop.hpp"
#include "src/store/shared_array.hpp"

namespace rookery {

class SavedArrays {
  public:
    SavedArrays(const Config& config, const mpi::Ranks& ranks, const Engine& engine)
        : config_(config), ranks_(ranks), engine_(engine), place_(engine.grid().place_of(ranks.rank())) {}

    /// /best, /history and /islands. They must be written in this order, before the run goes on.
    std::vector<SharedArray> results(const EpochLoop& loop, const EpochLoop::Best& best) const;

    /// /state, to be written or read before the run goes on. It rearranges the populations in memory.
    std::vector<SharedArray> state(Progress& progress) const;

    /// The position, whole, on every rank. Collective.
    std::vector<double> position(const EpochLoop::Best& best) const;

  private:
    void read_position(const EpochLoop::Best& best, Span columns, double* out) const;
    SharedArray best_position(const EpochLoop::Best& best) const;
    SharedArray island_positions() const;

    /// An array in the back end's memory, or on the host. Without `by_island` it has one row for the whole
    /// run.
    SharedArray view_of(const StateArray& array, bool by_island, bool on_host) const;

    const Config& config_;
    const mpi::Ranks& ranks_;
    const Engine& engine_;
    mpi::Place place_;
};

}  // namespace rookery
