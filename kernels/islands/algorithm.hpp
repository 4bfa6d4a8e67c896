#pragma once

#include <memory>
#include <string_view>

#include "kernels/islands/archipelago.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

struct Algorithm {
    std::string name;
    std::string suits;  ///< One line that says which problems the algorithm is for.
    Index least_population;
    std::vector<Key> keys;

    /// Checks the algorithm's keys against each other, and sets those that have no fixed default. They
    /// include algorithm.population, islands.count and islands.interval. It may read the problem, but never
    /// the hardware.
    void (*resolve)(const Problem& problem, Parameters& parameters);

    /// Declares a rank's islands to the back end.
    std::unique_ptr<Archipelago> (*make)(Backend& backend, const IslandSetup& setup);

    /// If this is true, an island is one vector, and algorithm.population is the size of the swarm for each
    /// group of its coordinates. Partial evaluations are then counted.
    bool is_coevolutionary = false;

    /// The key of the one kind of problem that the algorithm solves. It is empty if it searches real vectors.
    std::string only_for = {};

    /// The keys that a user may lower if the islands do not fit in memory.
    std::string size_keys = "algorithm.population, islands.count or problem.dimensions";

    bool takes_slices = true;
    std::vector<std::string> stages = {};  ///< The stages that it times for compute.time_stages.

    /// Defaults that an earlier version had. A saved run that has one keeps it when the key is not given.
    std::map<std::string, Value> former_defaults = {};

    /// If this is true, the algorithm follows gradients by itself, and polishing has nothing to add.
    bool descends = false;

    /// The default population for a batch objective, which is slow. It is 0 if that changes nothing.
    Index host_population = 20;

    /// If this is true, one iteration may score a thousand times as many points as the one before.
    bool has_uneven_iterations = false;

    /// If this is true, several ranks may hold copies of an island, and each scores a share of its points.
    bool takes_replicas = false;

    /// If this is true, the algorithm is for problems with several objectives, and for no others.
    bool finds_fronts = false;

    /// Returns how many of an island's members are seeded. It is null if all are.
    Index (*first_population)(const Parameters& parameters) = nullptr;
};

/// Returns 8 islands, so that a few ranks have work, or 1 if the state would otherwise be large.
inline Index usual_islands(const Problem& problem, Index population) {
    constexpr Index islands = 8;
    constexpr Index small_state = Index{1} << 25;
    return population <= small_state / islands / problem.dimensions ? islands : 1;
}

/// Makes islands that are seeded but never move. They serve to score given points.
std::unique_ptr<Archipelago> make_still_population(Backend& backend, const IslandSetup& setup);

}  // namespace rookery
