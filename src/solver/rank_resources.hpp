// A rank's back end, its islands, and its connections to the other ranks.
#pragma once

#include "src/solver/counted_collectives.hpp"
#include "src/solver/migrant_queue.hpp"
#include "src/solver/partition.hpp"

namespace rookery {

class RankResources {
  public:
    /// This only declares buffers and kernels. Nothing is allocated or compiled until start().
    RankResources(const Specification& specification, const Hardware& hardware, mpi::Grid grid, int rank);
    RankResources(const RankResources&) = delete;
    RankResources& operator=(const RankResources&) = delete;

    Index memory_bytes() const { return backend_->declared_bytes(); }

    /// Allocates, compiles and connects. It is collective.
    void start(const mpi::Communicator& ranks);

    const Hardware& hardware() const { return hardware_; }
    const IslandSetup& setup() const { return setup_; }
    mpi::Grid grid() const { return grid_; }
    mpi::GridPlace place() const { return place_; }
    Backend& backend() const { return *backend_; }
    Archipelago& islands() const { return *islands_; }

    /// Returns the islands that an array of the state covers.
    IslandShare islands_of(const StateArray& array) const {
        return array.islands.value_or(IslandShare{setup_.islands, setup_.all_islands});
    }

    /// Joins the ranks that hold the same coordinates of different islands. It is connected only if the grid
    /// has more than one group.
    CountedCollectives& across_rank_groups() const { return *across_rank_groups_; }

    /// Both exist only if there is a lag. The row is as long as a migrant's, and holds a point that may turn
    /// out to be the run's best.
    MigrantQueue& migrant_queue() const { return *migrant_queue_; }
    std::byte* contender_row() const { return contender_row_->bytes(); }

    /// Returns the ranks that hold the slices of this rank's islands.
    const mpi::Communicator& slices() const { return *slices_; }

    /// Returns the time spent in the collectives of slices or replicas since start(). On a GPU they are only
    /// queued, unless stages are timed.
    double slice_seconds() const { return within_group_->traffic.seconds; }

    /// Returns what has been carried across groups and within this one since start().
    Traffic traffic() const;

  private:
    Hardware hardware_;
    mpi::Grid grid_;
    mpi::GridPlace place_;
    IslandSetup setup_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<CountedCollectives> across_rank_groups_ = std::make_unique<CountedCollectives>();
    std::unique_ptr<CountedCollectives> within_group_ = std::make_unique<CountedCollectives>();
    std::unique_ptr<Archipelago> islands_;
    std::unique_ptr<MigrantQueue> migrant_queue_;
    std::optional<Buffer<std::byte>> contender_row_;
    std::unique_ptr<mpi::Communicator> slices_ = mpi::make_serial_communicator();
};

/// Unless the number of slices is given, the grid has the fewest that give every rank work and fit in its
/// memory. Throws KeyError if no grid gives every rank work.
mpi::Grid choose_grid(const Specification& specification, const Hardware& hardware, int ranks);

/// Says why `bytes` do not fit on a rank, and gives the ways out. It returns nothing if they fit.
std::optional<std::string> memory_shortage(const Specification& specification, const Hardware& hardware,
                                           mpi::Grid grid, Index bytes);

}  // namespace rookery
