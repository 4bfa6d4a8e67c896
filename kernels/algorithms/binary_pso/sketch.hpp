// Rounds a core's weights and profits for the walk (walk.hpp).
#pragma once

#include "kernels/algorithms/binary_pso/walk.hpp"
#include "kernels/knapsack/core.hpp"

namespace rookery::binary_pso {

/// What a Sketch points to.
struct SketchTables {
    int gauges;
    std::vector<Index> columns;
    std::vector<float> scales;
    std::vector<Gauge> weights;
    std::vector<int> entry_costs;
};

/// Overload costs about `pressure` times a constraint's price.
SketchTables sketch_of(const knapsack::Instance& instance, const knapsack::Core& core, double pressure);

}  // namespace rookery::binary_pso
