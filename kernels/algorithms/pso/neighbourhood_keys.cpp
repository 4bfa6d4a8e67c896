#include "kernels/algorithms/pso/neighbourhood_keys.hpp"

#include <cmath>

namespace rookery::pso {

Key topology_key() {
    return Key::choice("algorithm.topology", "whose bests a particle sees",
                       {"ring", "global", "von-neumann", "random"});
}

Key neighbours_key() {
    return {"algorithm.neighbours",
            KeyType::integer,
            "ring: neighbours on each side (1); random: informants (3)",
            std::nullopt,
            1,
            1 << 20};
}

void resolve_neighbourhood(Parameters& parameters) {
    const auto topology = parameters.choice<Topology>(topology_key());
    if (topology == Topology::ring || topology == Topology::random) {
        parameters.set_default("algorithm.neighbours", Index{topology == Topology::ring ? 1 : 3});
    } else {
        refuse_idle_key(parameters, "algorithm.neighbours", "algorithm.topology = ring or random");
    }
}

Neighbourhood neighbourhood_of(const Parameters& parameters) {
    const auto topology = parameters.choice<Topology>(topology_key());
    const Index population = parameters.integer("algorithm.population");
    switch (topology) {
        case Topology::ring:
            return {topology, least(parameters.integer("algorithm.neighbours"), population / 2)};
        case Topology::von_neumann:
            return {topology, static_cast<Index>(std::sqrt(static_cast<double>(population)))};
        case Topology::random:
            return {topology, parameters.integer("algorithm.neighbours")};
        case Topology::global:
            break;
    }
    return {topology, 0};
}

}  // namespace rookery::pso
