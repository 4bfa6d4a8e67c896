// The configuration keys of a neighbourhood, which the real and the binary swarm share.
#pragma once

#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/islands/parameters.hpp"

namespace rookery::pso {

Key topology_key();
Key neighbours_key();

/// See Algorithm::resolve.
void resolve_neighbourhood(Parameters& parameters);

/// The parameters must have been resolved.
Neighbourhood neighbourhood_of(const Parameters& parameters);

}  // namespace rookery::pso
