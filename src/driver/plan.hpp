// How a run is spread over its ranks, and whether it fits.
#pragma once

#include "mpi/grid.hpp"
#include "src/solver/hardware.hpp"

namespace rookery {

/// The grids that give every rank work, with the fewest slices first. Throws InputError if there is none.
std::vector<mpi::Grid> possible_grids(const Config& config, int ranks);

IslandSetup setup_for(const Config& config, mpi::Grid grid, int rank);

/// Why `bytes` do not fit on a rank, with the ways out; nothing if they do.
std::optional<std::string> memory_shortage(const Config& config, const Hardware& hardware, Index bytes);

/// A few lines for the user. `devices` comes from describe_job().
std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes);

/// What the user should be warned of, though the run can go ahead.
std::vector<std::string> doubts_about(const Config& config, const Hardware& hardware, mpi::Grid grid);

}  // namespace rookery
