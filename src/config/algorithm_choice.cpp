#include "src/config/algorithm_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/algorithms/registry.hpp"
#include "kernels/objective_code/builtins.hpp"
#include "src/config/value_parser.hpp"
#include "src/solver/specification.hpp"

namespace rookery {
namespace {

const Key& key_in_a_mix(const std::string& name, const Entries& entries) {
    const bool chooses_itself = is_auto(entries);
    if (!chooses_itself && (find_key(auto_keys(), name) != nullptr ||
                            (find_key(mix_keys(), name) != nullptr && name.ends_with(".effort"))))
        throw KeyError(name, name + " has no effect without algorithm.name = auto");
    if (const Key* key = find_key(mix_keys(), name)) return *key;
    if (const Key* key = find_key(auto_keys(), name)) return *key;
    if (name == "algorithm.name" && !chooses_itself)
        throw KeyError(name, "algorithm.name and islands.mix are both set; leave one out");
    const Key* key = find_any_key(name);
    if (key == nullptr) refuse_unknown(name, {&shared_keys(), &mix_keys()});
    if (!name.starts_with("algorithm.") || name == "algorithm.name" || name == "algorithm.polish")
        return *key;
    throw KeyError(name, fmt::format("with {}, {} must name its algorithm, as in algorithm.NAME{}",
                                     chooses_itself ? "algorithm.name = auto" : "islands.mix", name,
                                     name.substr(name.find('.'))));
}

const Key& key_under(const Algorithm& algorithm, const std::string& name) {
    for (const auto* keys : {&shared_keys(), &algorithm.keys}) {
        if (const Key* key = find_key(*keys, name)) return *key;
    }
    if (find_key(auto_keys(), name) != nullptr) {
        throw KeyError(name, algorithm.only_for.empty()
                                 ? name + " has no effect without algorithm.name = auto"
                                 : name + " does not go with " + algorithm.only_for);
    }
    if (find_key(mix_keys(), name) != nullptr)
        throw KeyError(name, name + " has no effect without islands.mix");
    for (const Algorithm& other : algorithms()) {
        if (find_key(other.keys, name) == nullptr) continue;
        throw KeyError(name, fmt::format("{} is a key of {}, but algorithm.name = {}", name, other.name,
                                         algorithm.name));
    }
    refuse_unknown(name, {&shared_keys(), &algorithm.keys});
}

bool has_several_objectives(const Entries& entries) {
    const auto name = find_typed<std::string>(entries, "problem.name");
    return name ? find_builtin(*name)->suite == Suite::tradeoffs : entries.contains("problem.objectives");
}

}  // namespace

const Algorithm& algorithm_of(const Entries& entries) {
    // Some kinds of problem have algorithms of their own, and take no others.
    std::string only_for;
    for (const Algorithm& algorithm : algorithms()) {
        if (!algorithm.only_for.empty() && entries.contains(algorithm.only_for))
            only_for = algorithm.only_for;
    }
    const auto name = find_typed<std::string>(entries, "algorithm.name");
    if (!name && only_for.empty() && has_several_objectives(entries))
        return *std::ranges::find(algorithms(), true, &Algorithm::finds_fronts);
    if (!name || name == auto_name) return *std::ranges::find(algorithms(), only_for, &Algorithm::only_for);
    const Algorithm& named = *std::ranges::find(algorithms(), *name, &Algorithm::name);
    if (named.only_for == only_for) return named;
    throw KeyError("algorithm.name",
                   fmt::format("algorithm.name = {} {}", named.name,
                               named.only_for.empty() ? "searches real vectors; leave it out for " + only_for
                                                      : "needs " + named.only_for));
}

bool is_auto(const Entries& entries) {
    return find_typed<std::string>(entries, "algorithm.name") == auto_name;
}

bool has_mix(const Entries& entries) {
    return std::ranges::any_of(entries,
                               [](const auto& entry) { return entry.first.starts_with(mix_prefix); });
}

Parameters typed(const Entries& entries) {
    const Algorithm& algorithm = algorithm_of(entries);
    const bool is_mix = has_mix(entries) || (is_auto(entries) && algorithm.only_for.empty());
    if (is_mix && !algorithm.only_for.empty())
        throw KeyError(algorithm.only_for,
                       "islands.mix searches real vectors; leave it out for " + algorithm.only_for);
    Parameters parameters;
    for (const auto& [name, entry] : entries) {
        // Some keys, such as problem.constants.NAME, have one entry in the table for many names.
        Key key = is_mix ? key_in_a_mix(name, entries) : key_under(algorithm, name);
        key.name = name;
        parameters.set(name, typed(key, entry));
    }
    parameters.set_defaults_of(shared_keys());
    if (is_mix) return parameters;
    if (!is_auto(entries)) parameters.set("algorithm.name", algorithm.name);
    parameters.set_defaults_of(algorithm.keys);
    return parameters;
}

}  // namespace rookery
