#pragma once

#include "kernels/islands/parameters.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

enum class Precision { single, double_ };

/// All that an algorithm is told to build a rank's islands. The problem must outlive them.
struct IslandSetup {
    const Problem* problem;
    Parameters parameters = {};
    Precision precision = Precision::double_;
    Word64 seed = 0;
    Index population = 1;
    Index first_population = 1;  ///< Only so many of an island's members are seeded.
    Index all_islands = 1;
    Range islands = {};      ///< This rank's.
    Range coordinates = {};  ///< This rank's.
    Index slices = 1;
    bool sliced = false;  ///< Even one slice may take the sliced path, to measure its cost.
    Index migrants = 0;
    bool migrates_in_ring = false;
    bool time_stages = false;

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
