// Resolves `islands.mix`. Each algorithm gets the defaults that it would have in a run of its own.
#include <fmt/format.h>

#include "src/solver/front_rules.hpp"
#include "src/solver/specification.hpp"

namespace rookery {
namespace {

/// Turns algorithm.population into algorithm.de.population, and islands.restart into algorithm.de.restart.
std::string name_in_a_mix(const Algorithm& algorithm, const std::string& key) {
    return fmt::format("algorithm.{}{}", algorithm.name, key.substr(key.find('.')));
}

std::vector<Key> own_keys_of(const Algorithm& algorithm) {
    std::vector<Key> keys = algorithm.keys;
    for (const char* name : {"algorithm.population", "islands.restart"})
        keys.push_back(*find_key(island_keys(), name));
    return keys;
}

/// Returns the group, with the settings that it would have by itself. `parameters` gains its defaults.
IslandGroup resolve_group(Specification& specification, const Algorithm& algorithm, Index count,
                          Parameters& parameters) {
    const std::vector<Key> keys = own_keys_of(algorithm);
    Parameters own;
    for (const char* name : {"islands.interval", "islands.migrants", "islands.restart", "algorithm.polish"}) {
        if (parameters.has(name)) own.set(name, parameters.at(name));
    }
    own.set("islands.count", count);
    for (const Key& key : keys) {
        if (const std::string name = name_in_a_mix(algorithm, key.name); parameters.has(name))
            own.set(key.name, parameters.at(name));
    }
    try {
        specification.use_algorithm(algorithm, own);
    } catch (const KeyError& error) {
        throw KeyError(
            find_key(keys, error.key()) != nullptr ? name_in_a_mix(algorithm, error.key()) : error.key(),
            fmt::format("for {} in islands.mix, {}", algorithm.name, error.what()));
    }
    for (const Key& key : keys) {
        if (own.has(key.name)) parameters.set(name_in_a_mix(algorithm, key.name), own.at(key.name));
    }
    return specification.groups.front();
}

}  // namespace

std::vector<std::string> algorithms_of_the_mix(const Parameters& parameters) {
    std::vector<std::string> names;
    for (const auto& [key, count] : parameters.all()) {
        if (key.starts_with(mix_prefix)) names.push_back(key.substr(mix_prefix.size()));
    }
    return names;
}

std::vector<Key> keys_in_a_mix(const Algorithm& algorithm) {
    std::vector<Key> keys = own_keys_of(algorithm);
    keys.push_back({"algorithm.effort",
                    KeyType::number,
                    "the algorithm's weight when auto shares out the work (auto's choice)",
                    {},
                    1e-6,
                    1e6});
    for (Key& key : keys) key.name = name_in_a_mix(algorithm, key.name);
    return keys;
}

void Specification::use_mix(std::span<const Algorithm> known, Parameters& parameters) {
    if (problem.has_front()) refuse_keys_without_meaning_for_a_front(parameters);
    std::vector<IslandGroup> mix;
    Index interval = most_iterations;
    // The keys come in the order of their names, so the order in which the user wrote them changes nothing.
    for (const std::string& name : algorithms_of_the_mix(parameters)) {
        const std::string key = mix_key(name);
        const auto algorithm = std::ranges::find(known, name, &Algorithm::name);
        if (algorithm == known.end() || !algorithm->only_for.empty())
            throw KeyError(key, key + " names no algorithm for real vectors; `rookery list` shows them");
        mix.push_back(resolve_group(*this, *algorithm, parameters.integer(key), parameters));
        interval = least(interval, islands.interval);
    }
    groups = std::move(mix);
    for (const Algorithm& algorithm : known) {
        if (parameters.has(mix_key(algorithm.name))) continue;
        for (const Key& key : keys_in_a_mix(algorithm)) {
            if (parameters.has(key.name))
                throw KeyError(key.name,
                               fmt::format("{} is set, but islands.mix has no {}", key.name, algorithm.name));
        }
    }

    parameters.set_defaults_of(island_keys());
    parameters.set_default("islands.count", island_count());
    parameters.set_default("islands.interval", interval);
    parameters.set_default("islands.topology", "ring");
    parameters.set_default("islands.migrants",
                           groups.size() == 1 ? groups.front().parameters.integer("islands.migrants") : 1);
    if (const Index count = parameters.integer("islands.count"); count != island_count()) {
        throw KeyError(
            "islands.count",
            fmt::format("islands.count = {}, but islands.mix adds up to {}; leave islands.count out", count,
                        island_count()));
    }
    use_island_rules(parameters);
}

}  // namespace rookery
