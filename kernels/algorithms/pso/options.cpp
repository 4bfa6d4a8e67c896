#include "kernels/algorithms/pso/options.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/algorithms/pso/neighbourhood_keys.hpp"
#include "kernels/core/error.hpp"
#include "kernels/islands/algorithm.hpp"

namespace rookery::pso {
namespace {

/// The inertia rule's defaults are equivalent to constriction with c1 = c2 = 2.05.
constexpr double constriction_weight = 2.05;
constexpr double usual_inertia = 0.7298;
constexpr double usual_weight = 1.49618;

Key boundary_key() {
    return Key::choice("algorithm.boundary", "what a particle does at a bound",
                       {"clamp", "reflect", "random", "fly"});
}

void resolve_velocity(Parameters& parameters) {
    if (parameters.text("algorithm.velocity") == "inertia") {
        parameters.set_default("algorithm.inertia", usual_inertia);
        parameters.set_default("algorithm.c1", usual_weight);
        parameters.set_default("algorithm.c2", usual_weight);
        if (!parameters.has("algorithm.inertia_iterations")) {
            refuse_idle_key(parameters, "algorithm.final_inertia", "algorithm.inertia_iterations");
        } else if (!parameters.has("algorithm.final_inertia")) {
            refuse_idle_key(parameters, "algorithm.inertia_iterations", "algorithm.final_inertia");
        }
        return;
    }
    for (const char* name :
         {"algorithm.inertia", "algorithm.final_inertia", "algorithm.inertia_iterations"}) {
        refuse_idle_key(parameters, name, "algorithm.velocity = inertia");
    }
    const char* given = parameters.has("algorithm.c1") ? "algorithm.c1" : "algorithm.c2";
    parameters.set_default("algorithm.c1", constriction_weight);
    parameters.set_default("algorithm.c2", constriction_weight);
    const double phi = parameters.number("algorithm.c1") + parameters.number("algorithm.c2");
    if (phi < 4) {
        throw KeyError(given,
                       fmt::format("algorithm.c1 + algorithm.c2 = {} is below the 4 that constriction needs; "
                                   "raise them, or set algorithm.velocity = inertia",
                                   phi));
    }
}

}  // namespace

std::vector<Key> keys() {
    return {
        topology_key(),
        neighbours_key(),
        Key::choice("algorithm.velocity", "the velocity rule", {"constriction", "inertia"}),
        {"algorithm.c1", KeyType::number, "pull of a particle's own best (2.05; 1.49618 with inertia)",
         std::nullopt, 0, 1000},
        {"algorithm.c2", KeyType::number, "pull of its neighbourhood's best (as c1)", std::nullopt, 0, 1000},
        {"algorithm.inertia", KeyType::number, "the inertia weight, or its first value (0.7298)",
         std::nullopt, -1000, 1000},
        {"algorithm.final_inertia", KeyType::number, "the weight that inertia falls to, linearly",
         std::nullopt, -1000, 1000},
        {"algorithm.inertia_iterations", KeyType::integer, "iterations over which it falls", std::nullopt, 1},
        {"algorithm.velocity_limit", KeyType::number,
         "the top speed, as a fraction of each range; 0 for none", 0.0, 0, 1000},
        Key::choice("algorithm.first_velocity", "a new particle's velocity", {"zero", "random"}),
        boundary_key(),
    };
}

void resolve(const Problem& problem, Parameters& parameters) {
    resolve_velocity(parameters);
    resolve_neighbourhood(parameters);
    parameters.set_default("algorithm.population", Index{50});
    parameters.set_default("islands.count",
                           usual_islands(problem, parameters.integer("algorithm.population")));
    parameters.set_default("islands.interval", Index{100});
}

Options options_of(const Parameters& parameters) {
    const double c1 = parameters.number("algorithm.c1");
    const double c2 = parameters.number("algorithm.c2");
    const double limit = parameters.number("algorithm.velocity_limit");
    Rule<double> rule{0, 0, 0, c1, c2, limit > 0, limit, parameters.choice<Boundary>(boundary_key())};
    if (parameters.text("algorithm.velocity") == "inertia") {
        rule.first_inertia = parameters.number("algorithm.inertia");
        rule.last_inertia = parameters.find<double>("algorithm.final_inertia").value_or(rule.first_inertia);
        rule.falling_iterations = parameters.find<Index>("algorithm.inertia_iterations").value_or(0);
    } else {
        const double phi = c1 + c2;
        const double chi = 2 / std::abs(2 - phi - std::sqrt(phi * (phi - 4)));
        rule.first_inertia = rule.last_inertia = chi;
        rule.cognitive_weight *= chi;
        rule.social_weight *= chi;
    }
    return {rule, neighbourhood_of(parameters), parameters.text("algorithm.first_velocity") == "random"};
}

}  // namespace rookery::pso
