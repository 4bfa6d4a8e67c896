// What `auto` runs for a problem with one objective. The choice reads only the problem's size, form and
// counted cost, and whether the back end is a CPU or a GPU.
#pragma once

#include "src/solver/specification.hpp"

namespace rookery {

/// One group of a mix. Its keys are the algorithm's own, without their prefix.
struct Ingredient {
    std::string algorithm;
    Index islands;
    double effort;
    std::map<std::string, Value> keys = {};
};

/// A mix, and the defaults of islands.interval, algorithm.overhead, algorithm.together and algorithm.polish.
struct Recipe {
    std::vector<Ingredient> mix;
    Index interval;
    Index overhead = 0;
    bool together = false;
    bool polishes = true;
};

Recipe recipe_for(const Problem& problem, BackendKind backend);

}  // namespace rookery
