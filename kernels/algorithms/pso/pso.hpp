// Particle swarm optimisation (Kennedy and Eberhart 1995), with the inertia weight of Shi and Eberhart (1998)
// or the constriction of Clerc and Kennedy (2002). Updates are synchronous.
#pragma once

#include "kernels/islands/algorithm.hpp"

namespace rookery::pso {

Algorithm algorithm();

}  // namespace rookery::pso
