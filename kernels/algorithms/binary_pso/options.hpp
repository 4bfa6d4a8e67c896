// The binary swarm's configuration keys.
#pragma once

#include "kernels/islands/setup.hpp"

namespace rookery::binary_pso {

std::vector<Key> keys();

/// See Algorithm::resolve.
void resolve(const Problem& problem, Parameters& parameters);

inline bool repairs(const Parameters& parameters) {
    return parameters.text("algorithm.constraints") == "repair";
}

}  // namespace rookery::binary_pso
