// The keys of a neighbourhood, which the binary swarm shares.
#pragma once

#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/islands/parameters.hpp"

namespace rookery::pso {

Key topology_key();
Key neighbours_key();

/// See Algorithm::resolve.
void resolve_neighbourhood(Parameters& parameters);

/// From parameters that have been resolved.
Neighbourhood neighbourhood_of(const Parameters& parameters);

}  // namespace rookery::pso
