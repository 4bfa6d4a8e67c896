#pragma once

#include "kernels/islands/parameters.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery {

enum class Precision { single, double_ };

/// Everything that an algorithm needs to build a rank's islands. The problem must outlive them.
struct IslandSetup {
    const Problem* problem;
    Parameters parameters = {};
    Precision precision = Precision::double_;
    Word64 seed = 0;
    Index population = 1;
    Index first_population = 1;  ///< Only this many members of an island are seeded.
    Index all_islands = 1;
    Range islands = {};      ///< The islands that this rank holds.
    Range coordinates = {};  ///< The coordinates that this rank holds.
    Index slices = 1;
    bool sliced = false;  ///< Even a single slice may take the sliced path, so that its cost can be measured.
    /// So many ranks hold these same islands, and share out the scoring. A batch objective deals its points
    /// by itself, so its replicas are not counted here.
    Index replicas = 1;
    Index replica = 0;
    Index migrants = 0;
    bool migrates_in_ring = false;
    bool time_stages = false;
    Index interval = 1;  ///< The number of iterations in an epoch.
    bool is_polished = false;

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
