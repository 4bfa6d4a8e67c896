#include "kernels/algorithms/binary_pso/options.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/algorithms/pso/neighbourhood_keys.hpp"
#include "kernels/islands/algorithm.hpp"
#include "kernels/knapsack/core.hpp"

namespace rookery::binary_pso {
namespace {

/// Returns the default number of particles. At most it gives a large GPU as many warps as it runs at once. It
/// is smaller where the core is small, or where each particle has much work to do.
Index particles_for(Index core, Index constraints) {
    const Index by_core_size = std::clamp<Index>(core * core / 32, 256, 4096);
    const Index by_constraints =
        constraints <= 32 ? 4096 : std::clamp<Index>((1 << 18) / constraints, 256, 2048);
    const Index by_move_cost = greatest<Index>((1 << 23) / power_of_two_above(core), 256);
    return std::min({by_core_size, by_constraints, by_move_cost});
}

void resolve_repair(const Problem& problem, Parameters& parameters) {
    const knapsack::Instance& instance = *knapsack::instance_of(problem);
    refuse_idle_key(parameters, "algorithm.penalty", "algorithm.constraints = penalty");
    const Index constraints = instance.constraints();
    parameters.set_default("algorithm.core", least(instance.items(), greatest<Index>(4096, 4 * constraints)));
    parameters.set_default("algorithm.velocity_limit", 6.0);
    parameters.set_default("algorithm.swaps", Index{32});
    parameters.set_default("algorithm.walk", Index{4});
    // With more constraints it is rarer for all of them to hold by chance, so overload must cost more.
    parameters.set_default("algorithm.pressure",
                           static_cast<double>(250 + 3 * least<Index>(constraints, 128)) / 100);
    parameters.set_default("algorithm.population", Index{32});
    const Index core = std::ssize(
        knapsack::select_core(instance, parameters.integer("algorithm.core"), problem.starts).items);
    parameters.set_default("islands.count", divide_up(particles_for(core, constraints),
                                                      parameters.integer("algorithm.population")));
    parameters.set_default("islands.topology", "none");
    parameters.set_default("islands.restart", Index{1000});
}

void resolve_penalty(const Problem& problem, Parameters& parameters) {
    for (const char* name : {"algorithm.core", "algorithm.swaps", "algorithm.walk", "algorithm.pressure"})
        refuse_idle_key(parameters, name, "algorithm.constraints = repair");
    parameters.set_default("algorithm.penalty", 200.0);
    parameters.set_default("algorithm.velocity_limit", 2.0);
    parameters.set_default("algorithm.population", Index{64});
    parameters.set_default("islands.count",
                           usual_islands(problem, parameters.integer("algorithm.population")));
}

}  // namespace

std::vector<Key> keys() {
    using enum KeyType;
    return {
        Key::choice("algorithm.constraints", "how the capacities are kept", {"repair", "penalty"}),
        pso::topology_key(),
        pso::neighbours_key(),
        {"algorithm.inertia", number, "the inertia weight", 1.0, -1000, 1000},
        {"algorithm.c1", number, "pull of a particle's own best", 2.0, 0, 1000},
        {"algorithm.c2", number, "pull of its neighbourhood's best", 2.0, 0, 1000},
        {"algorithm.velocity_limit", number, "the top speed of a bit (6; 2 with penalty)", std::nullopt, 0,
         1e6},
        {"algorithm.penalty", number, "penalty: the profit that a unit of overload costs (200)", std::nullopt,
         0, 1e100},
        {"algorithm.core", integer,
         "with repair, how many items to search, nearest to breaking even first (4096, or 4 a constraint)",
         std::nullopt, 1, 1 << 30},
        {"algorithm.swaps", integer, "with repair, the tabu moves of each particle in an iteration (32)",
         std::nullopt, 0, 4096},
        {"algorithm.walk", integer, "with repair, the iterations between a particle's moves by velocity (4)",
         std::nullopt, 1},
        {"algorithm.pressure", number,
         "with repair, the cost of overload, as a multiple of the constraint's dual value (2.5 + 0.03 a "
         "constraint)",
         std::nullopt, 0, 1e6},
    };
}

void set_defaults_for_auto(const Problem& problem, Parameters& parameters, BackendKind backend,
                           bool is_solved) {
    if (!repairs(parameters)) return;
    if (is_solved) parameters.set_default("algorithm.core", Index{1});
    if (backend != BackendKind::cpu) return;
    // Eight islands cover all the numbers of items that Repair aims for. With few particles, each has time
    // for a long tabu search.
    constexpr Index islands = 8;
    parameters.set_default("islands.count", islands);
    parameters.set_default(
        "algorithm.population",
        greatest<Index>(divide_up(problem.starts.rows, parameters.integer("islands.count")), 4));
}

void resolve(const Problem& problem, Parameters& parameters) {
    pso::resolve_neighbourhood(parameters);
    repairs(parameters) ? resolve_repair(problem, parameters) : resolve_penalty(problem, parameters);
    parameters.set_default("islands.interval", Index{10});
}

}  // namespace rookery::binary_pso
