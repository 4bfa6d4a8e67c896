#include "src/solver/front_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rookery {

void require_algorithm_for(const Problem& problem, const Algorithm& algorithm) {
    if (algorithm.finds_fronts == problem.has_front()) return;
    throw KeyError(
        "algorithm.name",
        problem.has_front()
            ? fmt::format("{} optimises one value, but the problem has {} objectives; set "
                          "algorithm.name to auto, nsga2 or nsga3",
                          algorithm.name, problem.objectives.size())
            : fmt::format("{} needs several objectives, which problem.objectives names; for one, set "
                          "algorithm.name = auto",
                          algorithm.name));
}

void refuse_keys_without_meaning_for_a_front(const Parameters& parameters) {
    const auto refuse = [&](const std::string& key, const char* reason,
                            const std::optional<Value>& harmless = {}) {
        if (parameters.has(key) && parameters.at(key) != harmless)
            throw KeyError(key, fmt::format("{} does not go with several objectives, {}", key, reason));
    };
    for (const char* key : {"stop.target", "stop.error"})
        refuse(
            key,
            "which have no one value to reach; stop.stall ends a run whose hypervolume has stopped growing");
    refuse("algorithm.polish", "since a local search lowers one value", false);
    refuse("problem.derivatives", "since no local search runs", "none");
    refuse("output.trace_every", "since a trace is drawn over the contours of one value", Index{0});
    refuse("problem.shift", "which have no one optimum to move");
    refuse("islands.lag", "since the ranks wait for each other's part of the front in every epoch", Index{0});
    for (const char* key : {"islands.restart", "algorithm.nsga2.restart", "algorithm.nsga3.restart"})
        refuse(key, "since an island has no one value that could stop improving", Index{0});
    for (const char* key :
         {"algorithm.overhead", "algorithm.together", "algorithm.nsga2.effort", "algorithm.nsga3.effort"})
        refuse(key, "for which auto runs one algorithm");
    if (parameters.find<std::string>("islands.topology") == "leader")
        throw KeyError("islands.topology",
                       "islands.topology = leader does not go with several objectives, since no island "
                       "leads; use ring or none");
    if (const auto names = algorithms_of_the_mix(parameters); names.size() > 1)
        refuse(mix_key(names.back()), "whose islands all run one algorithm");
}

void use_auto_for_a_front(Specification& specification, std::span<const Algorithm> known,
                          Parameters& parameters) {
    const Problem& problem = specification.problem;
    const bool is_on_the_host = problem.has_batch_objective();
    const std::vector<std::string> given = algorithms_of_the_mix(parameters);
    const std::string name = !given.empty()                  ? given.front()
                             : problem.objectives.size() > 2 ? "nsga3"
                                                             : "nsga2";
    const std::string prefix = fmt::format("algorithm.{}.", name);
    const Index islands = parameters.find<Index>("islands.count").value_or(1);
    parameters.set_default(mix_key(name), islands);
    parameters.set_default(prefix + "variation", "adaptive");
    // A smaller population could not fill the front. The starts and problem.concurrency need members too.
    const Index usual = is_on_the_host ? 40 : std::clamp<Index>(specification.front_size, 100, 1000);
    const Index needed = greatest(problem.concurrency.value_or(0), problem.starts.rows);
    const Index population =
        std::max<Index>({usual, std::ssize(problem.objectives), divide_up(needed, islands)});
    parameters.set_default(prefix + "population", population);
    parameters.set_default("islands.interval", Index{is_on_the_host ? 1 : 5});
    specification.use_mix(known, parameters);
}

}  // namespace rookery
