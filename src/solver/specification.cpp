#include "src/solver/specification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/descent/polish.hpp"
#include "src/solver/front_rules.hpp"

namespace rookery {
namespace {

/// A configuration file's keys have been checked already, but those of an embedding program have not.
void check_keys_of(const Algorithm& algorithm, const Parameters& parameters) {
    for (const auto& [name, value] : parameters.all()) {
        if (name == "algorithm.name" || (!name.starts_with("algorithm.") && !name.starts_with("islands.")))
            continue;
        const Key* key = find_key(algorithm.keys, name);
        if (key == nullptr) key = find_key(island_keys(), name);
        if (key == nullptr) throw KeyError(name, fmt::format("{} is not a key of {}", name, algorithm.name));
        if (key->type != KeyType::integer && key->type != KeyType::number) continue;
        const double number = key->type == KeyType::integer ? static_cast<double>(std::get<Index>(value))
                                                            : std::get<double>(value);
        if (!(number >= key->least && number <= key->most))
            throw KeyError(name,
                           fmt::format("{} = {} is not from {} to {}", name, number, key->least, key->most));
    }
}

bool is_polished(const Algorithm& algorithm, const Problem& problem, const Parameters& parameters) {
    constexpr const char* key = "algorithm.polish";
    if (parameters.find<bool>(key) != true) return false;
    if (!algorithm.only_for.empty())
        throw KeyError(key, "algorithm.polish refines real vectors; leave it out for " + algorithm.only_for);
    descent::require_derivatives(problem, key, key);
    return !algorithm.descends && std::ssize(problem.integers) < problem.dimensions;
}

void check_sizes(const IslandGroup& group, const Problem& problem) {
    const Index population = group.population;
    if (population < group.algorithm->least_population) {
        throw KeyError("algorithm.population",
                       fmt::format("algorithm.population = {} is too small: {} needs at least {}", population,
                                   group.algorithm->name, group.algorithm->least_population));
    }
    // This leaves room in 63 bits to count the bytes of several arrays.
    constexpr double most_coordinates = 0x1p54;
    const double coordinates = static_cast<double>(group.islands) * static_cast<double>(population) *
                               static_cast<double>(problem.dimensions);
    if (coordinates > most_coordinates) {
        throw InputError(
            fmt::format("islands.count = {} times algorithm.population = {} times problem.dimensions = {} "
                        "is {:.3g} coordinates, past what 64-bit offsets can address; lower one of them",
                        group.islands, population, problem.dimensions, coordinates));
    }
    if (const Index migrants = group.parameters.integer("islands.migrants"); migrants > population) {
        throw KeyError("islands.migrants",
                       fmt::format("islands.migrants = {} exceeds algorithm.population = {}; send "
                                   "fewer migrants or grow the island",
                                   migrants, population));
    }
}

}  // namespace

const std::vector<Key>& island_keys() {
    using enum KeyType;
    constexpr double most_members = 1U << 31;
    constexpr double most_migrants = 256;  // Each costs a scan of its island.
    constexpr double longest_lag = 16;     // Each epoch of it holds another copy of the migrants.
    static const std::vector<Key> keys{
        {"algorithm.population",
         integer,
         "members of each island (the algorithm's default)",
         {},
         1,
         most_members},
        {"algorithm.polish", flag,
         "whether a local search refines each island's best (false; true for auto)"},
        {"islands.count",
         integer,
         "the total number of islands, over all ranks (the algorithm's default)",
         {},
         1},
        {"islands.mix.NAME",
         integer,
         "how many islands run the algorithm NAME, whose keys are then algorithm.NAME.KEY (no mix)",
         {},
         1,
         1 << 28},
        {"islands.interval",
         integer,
         "iterations in an epoch (the algorithm's default)",
         {},
         1,
         static_cast<double>(most_iterations)},
        Key::optional_choice(
            "islands.topology",
            "where migrants go: from the best island to all, to the next island, or nowhere "
            "(leader; ring for cuckoo, nsga2, nsga3 and a mix; none for de, auto, cma, hopping, "
            "coordinate, decomposition, and for binary-pso with repair)",
            {"leader", "ring", "none"}),
        {"islands.migrants",
         integer,
         "members that an island sends in an epoch (1; a tenth of them for nsga2 and nsga3)",
         {},
         0,
         most_migrants},
        {"islands.lag",
         integer,
         "epochs that migrants spend on the way, so that they travel while the islands work (0)",
         {},
         0,
         longest_lag},
        {"islands.restart",
         integer,
         "iterations without gain after which an island starts afresh, as one that has converged does; 0 for "
         "never (0; 1000 for cuckoo, and for binary-pso with repair; for de, 20 a dimension, from 100 to "
         "10000)",
         {},
         0},
    };
    return keys;
}

void Specification::use_algorithm(const Algorithm& algorithm, Parameters& parameters) {
    check_keys_of(algorithm, parameters);
    require_algorithm_for(problem, algorithm);
    if (problem.has_front()) refuse_keys_without_meaning_for_a_front(parameters);
    parameters.set_defaults_of(island_keys());
    parameters.set_defaults_of(algorithm.keys);
    if (problem.has_batch_objective()) {
        // Such an objective is slow, so it gets few points, and its run may end after any iteration.
        if (algorithm.host_population > 0)
            parameters.set_default("algorithm.population", algorithm.host_population);
        parameters.set_default("islands.count", Index{1});
        parameters.set_default("islands.interval", Index{1});
    }
    algorithm.resolve(problem, parameters);
    parameters.set_default("islands.topology", "leader");
    parameters.set_default("islands.migrants", Index{1});
    parameters.set_default("islands.restart", Index{0});

    const Index count = parameters.integer("islands.count");
    const Index population = algorithm.is_coevolutionary ? 1 : parameters.integer("algorithm.population");
    const Index first_population =
        greatest(algorithm.first_population != nullptr ? algorithm.first_population(parameters) : population,
                 least(divide_up(problem.starts.rows, count), population));
    groups = {
        {&algorithm, parameters, count, population, first_population, parameters.integer("islands.restart")}};
    groups.front().is_polished = is_polished(algorithm, problem, parameters);
    check_sizes(groups.front(), problem);
    use_island_rules(parameters);
}

void Specification::use_island_rules(const Parameters& parameters) {
    const auto topology = parameters.choice<IslandTopology>(*find_key(island_keys(), "islands.topology"));
    const bool migrates = island_count() > 1 && topology != IslandTopology::none;
    islands = {parameters.integer("islands.interval"), topology,
               migrates ? parameters.integer("islands.migrants") : 0,
               parameters.find<Index>("islands.lag").value_or(0)};
}

const IslandGroup& Specification::roomiest_group() const {
    return *std::ranges::max_element(groups, {}, &IslandGroup::members);
}

void Specification::check() const {
    if (groups.empty()) throw InputError("the run has no group of islands");
    // Every start must be scored. In a mix, the other groups take as many as they hold.
    if (const Index members = roomiest_group().members(); problem.starts.rows > members) {
        throw KeyError("problem.start",
                       fmt::format("problem.start has {} points, but the islands {}hold {}; raise {}",
                                   problem.starts.rows, is_mix() ? "of any one algorithm " : "", members,
                                   is_mix() ? "algorithm.NAME.population or its number of islands"
                                            : "algorithm.population or islands.count"));
    }
    if (front_size < std::ssize(problem.objectives)) {
        throw KeyError("output.front",
                       fmt::format("output.front = {} cannot hold the best point of each of the {} "
                                   "objectives; raise it",
                                   front_size, problem.objectives.size()));
    }
    const Index seeded = first_evaluations();
    if (stop.evaluations.value_or(seeded) < seeded) {
        throw KeyError(
            "stop.evaluations",
            fmt::format("stop.evaluations = {} is less than the {} that the first populations take; raise "
                        "it, or lower algorithm.population or islands.count",
                        *stop.evaluations, seeded));
    }
}

std::pair<std::size_t, Index> Specification::locate(Index island) const {
    // Each group in turn takes evenly spaced places among those that the groups before it have left.
    Index places = island_count();
    for (std::size_t group = 0; group + 1 < groups.size(); ++group) {
        const Index count = groups[group].islands;
        const Index before = divide_up(island * count, places);
        if (divide_up((island + 1) * count, places) > before) return {group, before};
        island -= before;
        places -= count;
    }
    return {groups.size() - 1, island};
}

}  // namespace rookery
