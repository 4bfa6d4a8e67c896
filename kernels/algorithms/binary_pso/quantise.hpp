// Rounds a core's weights and profits for the walk (walk.hpp).
#pragma once

#include "kernels/algorithms/binary_pso/tabu_search.hpp"
#include "kernels/knapsack/core.hpp"

namespace rookery::binary_pso {

/// What a Sketch points to.
struct QuantisedTables {
    int groups;
    std::vector<Index> columns;
    std::vector<float> scales;
    std::vector<WeightBytes> weights;
    std::vector<int> entry_costs;
};

/// Overload costs about `pressure` times a constraint's price.
QuantisedTables quantise(const knapsack::Instance& instance, const knapsack::Core& core, double pressure);

}  // namespace rookery::binary_pso
