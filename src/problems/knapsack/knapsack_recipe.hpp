// Random knapsacks by Chu and Beasley's recipe (1998): weights from 1 to 1000, and a profit of an item's mean
// weight and up to 500 more.
#pragma once

#include <functional>
#include <string>

#include "kernels/core/portable.hpp"

namespace rookery {

struct KnapsackRecipe {
    Index items = 0;
    Index constraints = 0;
    double tightness = 0.25;  ///< Each capacity's share of its weights' sum.
    Word64 seed = 1;
};

/// Hands over its text in the single layout, piece by piece. Nothing is held, so any size can be written.
void write_knapsack(const KnapsackRecipe& recipe, const std::function<void(const std::string&)>& write);

}  // namespace rookery
