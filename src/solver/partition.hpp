// How a run is spread over its ranks.
#pragma once

#include "mpi/grid.hpp"
#include "src/solver/specification.hpp"

namespace rookery {

/// Returns the grids that give every rank work, with the fewest slices first. Throws KeyError if there is
/// none.
std::vector<mpi::Grid> possible_grids(const Specification& specification, int ranks);

/// Returns the coordinates that one slice holds.
Range coordinates_of_slice(Index dimensions, int slices, int slice);

/// Returns one rank's share of one group of islands.
IslandSetup setup_for(const Specification& specification, std::size_t group, mpi::Grid grid, int rank);

}  // namespace rookery
