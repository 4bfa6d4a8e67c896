// What `auto` does for a knapsack before the swarm begins.
#pragma once

#include "kernels/knapsack/instance.hpp"
#include "src/problems/problem_kind.hpp"

namespace rookery {

Key exact_steps_key();

/// Searches the knapsack exactly, puts the answer before the user's starts, and sets the swarm's defaults.
Presolve presolve_knapsack(const knapsack::Instance& instance, const LoadContext& context,
                           BackendKind backend);

}  // namespace rookery
