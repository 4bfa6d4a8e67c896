// Rounds a core's weights and profits to small integers for the tabu search.
#pragma once

#include "kernels/algorithms/binary_pso/tabu_search.hpp"
#include "kernels/knapsack/core.hpp"

namespace rookery::binary_pso {

/// Owns the host's copy of the arrays that QuantisedItems points to.
struct QuantisedTables {
    int groups;
    std::vector<Index> columns;
    std::vector<float> scales;
    std::vector<WeightBytes> weights;
    std::vector<int> entry_costs;
};

/// Scales the tables so that overload costs about `pressure` times a constraint's dual value.
QuantisedTables quantise(const knapsack::Instance& instance, const knapsack::Core& core, double pressure);

}  // namespace rookery::binary_pso
