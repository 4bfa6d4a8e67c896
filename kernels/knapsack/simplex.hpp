// Solves for the shares of the items, each in [0, 1], that give the most profit within the capacities.
#pragma once

#include <vector>

#include "kernels/core/error.hpp"

namespace rookery::knapsack {

struct LinearProgramme {
    std::vector<double> profits;     ///< All must be positive.
    std::vector<double> weights;     ///< All of one constraint's weights lie together. None may be negative.
    std::vector<double> capacities;  ///< None may be negative.
};

struct Solution {
    std::vector<double> shares;  ///< There is one for each item.
    std::vector<double> duals;   ///< There is one for each constraint, and none is negative.
};

/// The solution is optimal, unless the programme is so large that a fixed allowance of arithmetic runs out.
/// Weights and profits should be scaled to about 1.
Solution solve(
    LinearProgramme programme, const StopCheck& check_stop = [] {});

}  // namespace rookery::knapsack
