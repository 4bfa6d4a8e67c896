#include "kernels/algorithms/cuckoo/options.hpp"

#include <fmt/format.h>

#include "kernels/islands/algorithm.hpp"

namespace rookery::cuckoo {
namespace {

void require_at_most(const Parameters& parameters, const std::string& lesser, const std::string& greater) {
    if (parameters.integer(lesser) <= parameters.integer(greater)) return;
    throw KeyError(lesser, fmt::format("{} = {} exceeds {} = {}", lesser, parameters.integer(lesser), greater,
                                       parameters.integer(greater)));
}

}  // namespace

std::vector<Key> keys() {
    using enum KeyType;
    return {
        {"algorithm.first_population", integer, "cuckoos at the start; algorithm.population is their cap (5)",
         std::nullopt, 1},
        {"algorithm.least_eggs", integer, "the fewest eggs that a cuckoo lays (2)", std::nullopt, 1, 1 << 16},
        {"algorithm.most_eggs", integer, "the most eggs that a cuckoo lays (3)", std::nullopt, 1, 1 << 16},
        Key::choice("algorithm.radius", "whether the laying radius follows the cuckoos' spread",
                    {"adaptive", "published"}),
        {"algorithm.alpha", number,
         "with the published radius, the sum of all laying radii, in multiples of the range (5)",
         std::nullopt, 1e-30, 1e9},
        {"algorithm.killed", number, "the share of the eggs that are killed", 0.1, 0, 1},
        {"algorithm.clusters", integer, "groups that k-means makes", Index{3}, 1, 1 << 20},
        {"algorithm.rounds", integer, "times that k-means moves its centres in an iteration", Index{2}, 1,
         1000},
        {"algorithm.motion", number, "F: the longest move, as a multiple of the distance to the goal", 1.0, 0,
         1000},
        {"algorithm.tolerance", number,
         "the summed variance, in squared ranges, at which an island has converged", 1e-32, 0, 1e30},
    };
}

Index first_population(const Parameters& parameters) {
    return parameters.integer("algorithm.first_population");
}

void resolve(const Problem& problem, Parameters& parameters) {
    if (parameters.text("algorithm.radius") == "published") {
        parameters.set_default("algorithm.alpha", 5.0);
    } else {
        refuse_idle_key(parameters, "algorithm.alpha", "algorithm.radius = published");
    }
    const auto given = [&](const char* name, Index usual) {
        return parameters.find<Index>(name).value_or(usual);
    };
    parameters.set_default("algorithm.population",
                           greatest<Index>(given("algorithm.first_population", 0), 20));
    const Index population = parameters.integer("algorithm.population");
    parameters.set_default("algorithm.first_population", least<Index>(population, 5));
    parameters.set_default("algorithm.least_eggs", least<Index>(given("algorithm.most_eggs", 2), 2));
    parameters.set_default("algorithm.most_eggs",
                           greatest<Index>(parameters.integer("algorithm.least_eggs"), 3));
    require_at_most(parameters, "algorithm.first_population", "algorithm.population");
    require_at_most(parameters, "algorithm.least_eggs", "algorithm.most_eggs");
    const Index pool = population * (parameters.integer("algorithm.most_eggs") + 1);
    if (pool > Index{1} << 30) {
        throw KeyError(
            "algorithm.population",
            fmt::format("algorithm.population = {} and its eggs are {} points, but an island ranks 2^30 "
                        "at most; use more islands of fewer cuckoos",
                        population, pool));
    }
    parameters.set_default("islands.count", usual_islands(problem, pool));
    parameters.set_default("islands.interval", Index{100});
    parameters.set_default("islands.topology", "ring");
    parameters.set_default("islands.restart", Index{1000});
}

Options options_of(const IslandSetup& setup) {
    const Parameters& parameters = setup.parameters;
    return {.first_size = setup.first_population,
            .migrants = setup.migrants,
            .least_eggs = parameters.integer("algorithm.least_eggs"),
            .most_eggs = parameters.integer("algorithm.most_eggs"),
            .alpha = parameters.find<double>("algorithm.alpha").value_or(0),
            .killed_share = parameters.number("algorithm.killed"),
            .clusters = static_cast<int>(least(parameters.integer("algorithm.clusters"), setup.population)),
            .rounds = parameters.integer("algorithm.rounds"),
            .motion = parameters.number("algorithm.motion"),
            .tolerance = parameters.number("algorithm.tolerance")};
}

}  // namespace rookery::cuckoo
