// A rank's back end, islands and links to the other ranks.
#pragma once

#include "mpi/collectives.hpp"
#include "src/solver/plan.hpp"

namespace rookery {

class Engine {
  public:
    /// Only declares: nothing is allocated or compiled until start().
    Engine(const Config& config, const Hardware& hardware, mpi::Grid grid, int rank);

    Index memory_bytes() const { return backend_->declared_bytes(); }

    /// Collective.
    void start(const Crew& crew);

    const Setup& setup() const { return setup_; }
    mpi::Grid grid() const { return grid_; }
    Backend& backend() const { return *backend_; }
    Archipelago& islands() const { return *islands_; }

    /// Joins the ranks that hold the same coordinates of different islands.
    mpi::Collectives& across_groups() const { return *across_groups_; }

  private:
    std::unique_ptr<mpi::Collectives> connect(const mpi::Ranks& ranks) const;

    Hardware hardware_;
    mpi::Grid grid_;
    Setup setup_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Archipelago> islands_;
    std::unique_ptr<mpi::Collectives> across_groups_;
};

}  // namespace rookery
