// The datasets of a run's file, as views of the running solver.
#pragma once

#include "src/solver/epoch_loop.hpp"
#include "src/store/shared_array.hpp"

namespace rookery {

class SavedArrays {
  public:
    SavedArrays(const Config& config, const mpi::Ranks& ranks, const Engine& engine)
        : config_(config), ranks_(ranks), engine_(engine) {}

    /// /best, /history and /islands. They must be written in this order, before the run goes on.
    std::vector<SharedArray> results(const EpochLoop& loop, const EpochLoop::Best& best) const;

    /// /state. It rearranges the populations in memory, and must be written before the run goes on.
    std::vector<SharedArray> state(const Progress& progress) const;

    /// The position in a parcel, whole, on every rank. Collective.
    std::vector<double> position(Index parcel) const;

  private:
    SharedArray position_in(Index parcel, std::string path) const;
    SharedArray island_positions() const;
    SharedArray of_algorithm(const StateArray& array) const;
    SharedArray stored_rows(std::string path, const StateArray& array, hdf5::Shape row_axes, Span rows) const;

    /// One number for each island, from one entry for each of this rank's.
    template <class Entries, class Field>
    SharedArray by_island(std::string path, const Entries& entries, Field field) const;

    const Config& config_;
    const mpi::Ranks& ranks_;
    const Engine& engine_;
};

}  // namespace rookery
