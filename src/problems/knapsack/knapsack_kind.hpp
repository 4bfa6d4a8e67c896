#pragma once

#include "src/config/config.hpp"

namespace rookery {

/// Fills in the problem from problem.knapsack, as one whole coordinate in [0, 1] for each item.
void load_knapsack(Config& config);

}  // namespace rookery
