// The linear programme: the most profit from shares of items, each in [0, 1], within the capacities.
#pragma once

#include <vector>

#include "kernels/core/error.hpp"

namespace rookery::knapsack {

struct LinearProgramme {
    std::vector<double> profits;     ///< Positive.
    std::vector<double> weights;     ///< Constraint after constraint; none is negative.
    std::vector<double> capacities;  ///< None is negative.
};

struct Solution {
    std::vector<double> shares;  ///< Of each item.
    std::vector<double> duals;   ///< Of each constraint; never negative.
};

/// It is optimal, unless the programme is so large that a fixed allowance of arithmetic runs out. Weights and
/// profits should be scaled to about 1.
Solution solve(
    LinearProgramme programme, const StopCheck& check_stop = [] {});

}  // namespace rookery::knapsack
