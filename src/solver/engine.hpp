// A rank's back end, islands and links to the other ranks.
#pragma once

#include "src/solver/link.hpp"
#include "src/solver/plan.hpp"

namespace rookery {

class Engine {
  public:
    /// Only declares: nothing is allocated or compiled until start().
    Engine(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    Index memory_bytes() const { return backend_->declared_bytes(); }
    Index available_bytes() const { return hardware_.memory_bytes; }

    /// Collective.
    void start(const Crew& crew);

    const Setup& setup() const { return setup_; }
    mpi::Grid grid() const { return grid_; }
    Backend& backend() const { return *backend_; }
    Archipelago& islands() const { return *islands_; }

    /// Joins the ranks that hold the same coordinates of different islands. Only for more than one group.
    Link& across_groups() const { return *across_groups_; }

    /// The ranks that hold the slices of this rank's islands.
    const mpi::Ranks& slices() const { return slices_; }

    /// Spent in the slices' collectives since start(). On a GPU they are only queued, unless stages are
    /// timed.
    double slice_seconds() const { return across_slices_->traffic.seconds; }

    /// Over both links, since start().
    Traffic traffic() const;

  private:
    Hardware hardware_;
    mpi::Grid grid_;
    Setup setup_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Link> across_groups_ = std::make_unique<Link>();
    std::unique_ptr<Link> across_slices_ = std::make_unique<Link>();
    std::unique_ptr<Archipelago> islands_;
    mpi::Ranks slices_;
};

/// The grid for this many ranks. Unless compute.slices is set, it has the fewest slices that give every rank
/// work and fit in its memory. Throws InputError if there is none that gives every rank work.
mpi::Grid choose_grid(const Config& config, const Hardware& hardware, int ranks);

}  // namespace rookery
