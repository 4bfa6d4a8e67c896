#include "kernels/algorithms/nsga/options.hpp"

#include <fmt/format.h>

namespace rookery::nsga {
namespace {

void check_population(Index population, Index objectives, bool uses_niches) {
    if (uses_niches && population < objectives) {
        throw KeyError(
            "algorithm.population",
            fmt::format("algorithm.population = {} is too small: nsga3 needs a member for each of the "
                        "{} objectives",
                        population, objectives));
    }
    // The sum of a point's ranks has 31 bits, and a niche and a front must fit in a double together.
    const Index most = least((Index{1} << 30) / objectives - 1, Index{1} << (uses_niches ? 25 : 30));
    if (population <= most) return;
    throw KeyError(
        "algorithm.population",
        fmt::format("algorithm.population = {} is more than the {} that one island can sort with {} "
                    "objectives; use more islands",
                    population, most, objectives));
}

}  // namespace

Options Options::of(const Parameters& parameters) {
    return {.adapts = parameters.text("algorithm.variation") == "adaptive",
            .crossover = parameters.number("algorithm.crossover"),
            .crossover_index = parameters.number("algorithm.crossover_index"),
            .mutation = parameters.number("algorithm.mutation"),
            .mutation_index = parameters.number("algorithm.mutation_index")};
}

std::vector<Key> keys_of(Spread spread) {
    using enum KeyType;
    constexpr double greatest_index = 1e6;
    return {
        Key::choice(
            "algorithm.variation",
            "crossover and mutation alone, or also steps of differential evolution where they succeed",
            {"classic", "adaptive"}),
        {"algorithm.crossover", number, "the chance that a child's parents are crossed", 1.0, 0, 1},
        {"algorithm.crossover_index", number, "the larger it is, the nearer a crossed child lies to a parent",
         spread == Spread::by_niches ? 30.0 : 10.0, 0, greatest_index},
        {"algorithm.mutation",
         number,
         spread == Spread::by_niches
             ? "the chance that a coordinate mutates (1 / dimensions, and at most 0.5)"
             : "the chance that a coordinate mutates (0.5 / dimensions)",
         {},
         0,
         1},
        {"algorithm.mutation_index", number, "the larger it is, the smaller a mutation is", 20.0, 0,
         greatest_index}};
}

void resolve(Spread spread, const Problem& problem, Parameters& parameters) {
    constexpr Index members_for_a_migrant = 10;
    constexpr Index most_migrants = 256;
    const Index objectives = std::ssize(problem.objectives);
    parameters.set_default("algorithm.population", greatest<Index>(objectives, 100));
    const Index population = parameters.integer("algorithm.population");
    check_population(population, objectives, spread == Spread::by_niches);
    const double mutations = spread == Spread::by_niches ? 1 : 0.5;
    parameters.set_default("algorithm.mutation",
                           least(mutations / static_cast<double>(problem.dimensions), 0.5));
    parameters.set_default("islands.count", usual_islands(problem, population));
    parameters.set_default("islands.interval", Index{20});
    parameters.set_default("islands.topology", "ring");
    parameters.set_default("islands.migrants",
                           least(divide_up(population, members_for_a_migrant), most_migrants));
}

}  // namespace rookery::nsga
