// A rank's back end, islands and links to the other ranks.
#pragma once

#include "src/driver/plan.hpp"
#include "src/solver/counted_collectives.hpp"

namespace rookery {

class RankResources {
  public:
    /// Only declares: nothing is allocated or compiled until start().
    RankResources(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank);
    RankResources(const RankResources&) = delete;
    RankResources& operator=(const RankResources&) = delete;

    Index memory_bytes() const { return backend_->declared_bytes(); }
    Index available_bytes() const { return hardware_.memory_bytes; }

    /// Collective.
    void start(const RunContext& context);

    const IslandSetup& setup() const { return setup_; }
    mpi::Grid grid() const { return grid_; }
    Backend& backend() const { return *backend_; }
    Archipelago& islands() const { return *islands_; }

    /// Joins the ranks that hold the same coordinates of different islands. Only for more than one group.
    CountedCollectives& across_groups() const { return *across_groups_; }

    /// The ranks that hold the slices of this rank's islands.
    const mpi::Communicator& slices() const { return slices_; }

    /// Spent in the slices' collectives since start(). On a GPU they are only queued, unless stages are
    /// timed.
    double slice_seconds() const { return across_slices_->traffic.seconds; }

    /// Over both links, since start().
    Traffic traffic() const;

  private:
    Hardware hardware_;
    mpi::Grid grid_;
    IslandSetup setup_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<CountedCollectives> across_groups_ = std::make_unique<CountedCollectives>();
    std::unique_ptr<CountedCollectives> across_slices_ = std::make_unique<CountedCollectives>();
    std::unique_ptr<Archipelago> islands_;
    mpi::Communicator slices_;
};

/// The grid for this many ranks. Unless compute.slices is set, it has the fewest slices that give every rank
/// work and fit in its memory. Throws InputError if there is none that gives every rank work.
mpi::Grid choose_grid(const Config& config, const Hardware& hardware, int ranks);

}  // namespace rookery
