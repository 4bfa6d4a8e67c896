// The swarm's configuration keys.
#pragma once

#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/algorithms/pso/rule.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery::pso {

struct Options {
    Rule<double> rule;
    Neighbourhood neighbourhood;
    bool random_first_velocity;

    template <class Real>
    Rule<Real> rule_in() const {
        return {Real(rule.first_inertia), Real(rule.last_inertia),
                rule.falling_iterations,  Real(rule.cognitive_weight),
                Real(rule.social_weight), rule.limited,
                Real(rule.limit),         rule.boundary};
    }
};

std::vector<Key> keys();

/// See Algorithm::resolve.
void resolve(const Problem& problem, Parameters& parameters);

/// The parameters must have been resolved.
Options options_of(const Parameters& parameters);

}  // namespace rookery::pso
