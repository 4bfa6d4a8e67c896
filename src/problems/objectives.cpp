#include "src/problems/objectives.hpp"

#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "src/problems/names.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* objectives_key = "problem.objectives";

/// A GPU's team keeps a number for each in its scratch memory, and nsga3 solves a system of this size.
constexpr std::size_t most_objectives = 256;

void require_objective_count(std::size_t count) {
    if (count >= 2 && count <= most_objectives) return;
    throw KeyError(objectives_key,
                   fmt::format("problem.objectives gives {}, but there must be from 2 to {}; leave "
                               "it out for one objective",
                               count, most_objectives));
}

void require_one_for_each_objective(const char* key, std::size_t count, const Problem& problem) {
    if (count == problem.objectives.size()) return;
    throw KeyError(
        key, fmt::format("{} is a list of {}, but the problem has {} objectives; give one for each", key,
                         count, problem.objectives.size()));
}

[[noreturn]] void refuse_name(const std::string& name) {
    throw KeyError(objectives_key,
                   fmt::format("problem.objectives: {} is empty, is not one line, comes twice, or "
                               "names a coordinate too",
                               in_quotes(name)));
}

void load_reference(const Parameters& parameters, Problem& problem) {
    constexpr const char* key = "problem.reference";
    if (!parameters.has(key)) return;
    if (const auto* number = std::get_if<double>(&parameters.at(key))) {
        problem.reference.assign(problem.objectives.size(), *number);
    } else if (const auto* list = std::get_if<std::vector<double>>(&parameters.at(key))) {
        require_one_for_each_objective(key, list->size(), problem);
        problem.reference = *list;
    } else {
        throw KeyError(key, "problem.reference is not a number or a list like [40, 0.02]");
    }
}

}  // namespace

std::vector<Key> with_objective_keys(std::vector<Key> own) {
    own.push_back(
        {.name = objectives_key,
         .type = KeyType::words,
         .meaning = "the names of several objectives, or their number (one objective; 2 for zdt, and 3 for "
                    "dtlz and wfg4)",
         .may_be_a_count = true});
    own.push_back({"problem.reference", KeyType::coordinates,
                   "the worst values that count toward a front's hypervolume (just beyond those of the first "
                   "members)"});
    return own;
}

std::vector<std::string> objective_names(const Parameters& parameters) {
    if (!parameters.has(objectives_key)) return {};
    std::vector names = std::get<std::vector<std::string>>(parameters.at(objectives_key));
    if (const auto count = names.size() == 1 ? parse_unsigned(names.front()) : std::nullopt) {
        require_objective_count(*count);
        for (names.clear(); names.size() < *count;) names.push_back(fmt::format("f{}", names.size()));
    }
    require_objective_count(names.size());
    std::set<std::string> taken;
    if (const auto coordinates = parameters.find<std::vector<std::string>>("problem.names"))
        taken.insert(coordinates->begin(), coordinates->end());
    for (const std::string& name : names) {
        if (!is_one_line(name) || !taken.insert(name).second) refuse_name(name);
    }
    return names;
}

void load_objectives(const LoadContext& context) {
    constexpr const char* goal_key = "problem.goal";
    Parameters& parameters = context.parameters;
    Problem& problem = context.problem;
    parameters.set_default(goal_key, "minimize");
    const auto* goals = std::get_if<std::vector<std::string>>(&parameters.at(goal_key));
    problem.maximize = goals == nullptr && parameters.text(goal_key) == "maximize";
    for (std::string& name : objective_names(parameters))
        problem.objectives.push_back({std::move(name), problem.maximize});
    if (!problem.has_front()) {
        if (goals != nullptr)
            throw KeyError(goal_key, "problem.goal is a list, which needs problem.objectives");
        return refuse_idle_key(parameters, "problem.reference", objectives_key);
    }
    if (goals != nullptr) {
        require_one_for_each_objective(goal_key, goals->size(), problem);
        for (std::size_t k = 0; k < goals->size(); ++k)
            problem.objectives[k].maximize = (*goals)[k] == "maximize";
    }
    // The run's one value is the hypervolume, which is maximised whatever the objectives' goals are.
    problem.maximize = true;
    load_reference(parameters, problem);
}

void refuse_objectives_named_as_coordinates(const Problem& problem) {
    for (const NamedObjective& objective : problem.objectives) {
        const auto i = parse_unsigned(objective.name.substr(1));
        if (i && *i >= problem.names.size() && std::cmp_less(*i, problem.dimensions) &&
            objective.name == fmt::format("x{}", *i))
            refuse_name(objective.name);
    }
}

std::string describe_goal(const Problem& problem) {
    if (!problem.has_front()) return problem.maximize ? "maximize" : "minimize";
    std::vector<std::string> goals;
    goals.reserve(problem.objectives.size());
    for (const auto& [name, maximize] : problem.objectives)
        goals.push_back((maximize ? "maximize " : "minimize ") + name);
    return fmt::format("{} of", fmt::join(goals, ", "));
}

}  // namespace rookery
