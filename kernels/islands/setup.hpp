#pragma once

#include "kernels/islands/parameters.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

enum class Precision { single, double_ };

/// All that an algorithm is told to build a rank's islands. The problem must outlive them.
struct IslandSetup {
    const Problem* problem;
    Parameters parameters;
    Precision precision;
    Word64 seed;
    Index population;
    Index first_population;  ///< Only so many of an island's members are seeded.
    Index all_islands;
    Range islands;      ///< This rank's.
    Range coordinates;  ///< This rank's.
    Index slices;
    bool sliced;  ///< Even one slice may take the sliced path, to measure its cost.
    Index migrants;
    bool migrates_in_ring;
    bool time_stages;

    template <class Real>
    Layout layout() const {
        return {.dimensions = problem->dimensions,
                .first = coordinates.first,
                .width = coordinates.count,
                .stride = round_up(coordinates.count, pack_size<Real>),
                .population = population,
                .first_island = islands.first,
                .islands = islands.count};
    }
};

}  // namespace rookery
