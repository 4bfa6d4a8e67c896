// How a run is spread over its ranks.
#pragma once

#include "kernels/islands/mixed_islands.hpp"
#include "mpi/grid.hpp"
#include "src/solver/specification.hpp"

namespace rookery {

/// Returns the grids that give every rank work, with the fewest slices first. Throws KeyError if there is
/// none.
std::vector<mpi::Grid> possible_grids(const Specification& specification, int ranks);

/// Returns the coordinates that one slice holds.
Range coordinates_of_slice(Index dimensions, int slices, int slice);

/// Returns one rank's share of all the islands. In a mix, what belongs to an algorithm is the first group's.
IslandSetup setup_for(const Specification& specification, mpi::Grid grid, int rank);

/// Splits a rank's share of a mix by its groups.
std::vector<GroupShare> shares_of_groups(const Specification& specification, const IslandSetup& whole);

}  // namespace rookery
