// A binary particle swarm for the multidimensional knapsack, with the classic penalty (penalty.hpp) or with
// repair and tabu search (repair.hpp).
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::binary_pso {

Algorithm algorithm();

}  // namespace rookery::binary_pso
