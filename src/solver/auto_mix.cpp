// Resolves algorithm.name = auto into a mix. All of its recipe is stored as keys, so a saved run goes on
// unchanged anywhere.
#include <fmt/format.h>

#include "src/solver/auto_recipe.hpp"
#include "src/solver/front_rules.hpp"
#include "src/solver/specification.hpp"

namespace rookery {
namespace {

/// Shares out islands.count in the recipe's proportions. The last algorithms are left out if there are too
/// few.
void fit_to_count(std::vector<Ingredient>& mix, Index count) {
    mix.resize(std::min(mix.size(), static_cast<std::size_t>(count)));
    double usual = 0;
    for (const Ingredient& part : mix) usual += static_cast<double>(part.islands);
    Index spare = count - std::ssize(mix);
    for (Ingredient& part : mix) {
        const auto own = static_cast<double>(part.islands);
        const auto more = static_cast<Index>(static_cast<double>(spare) * (own / usual));
        part.islands = 1 + more;
        spare -= more;
        usual -= own;
    }
}

/// Gives the algorithm that holds most points enough islands for all the user's starts.
void make_room_for_starts(Specification& specification, std::span<const Algorithm> known,
                          Parameters& parameters) {
    Parameters usual = parameters;
    specification.use_mix(known, usual);
    const IslandGroup& group = specification.roomiest_group();
    parameters.set(mix_key(group.algorithm->name),
                   greatest(group.islands, divide_up(specification.problem.starts.rows, group.population)));
}

std::string effort_key(const std::string& algorithm) { return fmt::format("algorithm.{}.effort", algorithm); }

/// Returns whether the mix is given in full, as it is by a saved run or by the keys that a dry run prints.
bool is_resolved(const Parameters& parameters) {
    const std::vector<std::string> names = algorithms_of_the_mix(parameters);
    return !names.empty() && parameters.has("algorithm.overhead") &&
           std::ranges::all_of(names,
                               [&](const std::string& name) { return parameters.has(effort_key(name)); });
}

}  // namespace

const std::vector<Key>& auto_keys() {
    static const std::vector<Key> keys{
        {"algorithm.overhead",
         KeyType::integer,
         "evaluations that an iteration is charged beside its own, when turns are shared out (0 on a CPU)",
         {},
         0},
        {"algorithm.together", KeyType::flag,
         "whether all the algorithms advance in every epoch, and take no turns (true from a "
         "problem.concurrency of 8)"}};
    return keys;
}

void Specification::use_auto(std::span<const Algorithm> known, Parameters& parameters, BackendKind backend) {
    if (problem.has_front()) return use_auto_for_a_front(*this, known, parameters);
    Recipe recipe = recipe_for(problem, backend);
    // The recipe for another back end or concurrency may have keys that the first one did not set.
    if (is_resolved(parameters)) recipe.mix.clear();
    const bool has_own_mix = !algorithms_of_the_mix(parameters).empty();
    const auto count = parameters.find<Index>("islands.count");
    if (count && !has_own_mix) fit_to_count(recipe.mix, *count);
    for (const Ingredient& part : recipe.mix) {
        const std::string count_key = mix_key(part.algorithm);
        if (!has_own_mix) parameters.set(count_key, part.islands);
        if (!parameters.has(count_key)) continue;
        parameters.set_default(effort_key(part.algorithm), part.effort);
        const std::string prefix = fmt::format("algorithm.{}.", part.algorithm);
        for (const auto& [name, value] : part.keys) parameters.set_default(prefix + name, value);
    }
    parameters.set_default("algorithm.polish", recipe.polishes && may_descend(problem));
    parameters.set_default("algorithm.overhead", recipe.overhead);
    if (problem.has_batch_objective()) parameters.set_default("algorithm.together", recipe.together);
    parameters.set_default("islands.interval", recipe.interval);
    // Islands that hear nothing of each other are independent witnesses of the best.
    parameters.set_default("islands.topology", "none");
    if (problem.starts.rows > 0 && !count && !has_own_mix) make_room_for_starts(*this, known, parameters);
    use_mix(known, parameters);

    turns = TurnRules{.overhead = parameters.integer("algorithm.overhead"),
                      .together = parameters.find<bool>("algorithm.together").value_or(false)};
    for (IslandGroup& group : groups) {
        const std::string key = effort_key(group.algorithm->name);
        parameters.set_default(key, 1.0);
        group.effort = parameters.number(key);
    }
}

}  // namespace rookery
