#include "src/driver/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/system/wording.hpp"

namespace rookery {
namespace {

std::string describe_stop(const Config& config) {
    std::vector<std::string> rules;
    for (const auto& [name, value] : config.parameters.all()) {
        if (!name.starts_with("stop.") || name == "stop.settled") continue;
        const auto* whole = std::get_if<Index>(&value);
        rules.push_back(
            fmt::format("{} {}", name.substr(name.find('.') + 1),
                        whole != nullptr ? std::to_string(*whole) : fmt::to_string(std::get<double>(value))));
    }
    if (config.stop.when_settled) {
        rules.insert(rules.begin(),
                     config.problem.has_front() ? "when the front has settled" : "when the best has settled");
    } else if (!config.stop.has_budget()) {
        rules.insert(rules.begin(), fmt::format("iterations {}", config.stop.iteration_limit()));
    }
    return fmt::format("{}", fmt::join(rules, ", "));
}

std::string describe_search(const Config& config) {
    std::vector<std::string> groups;
    groups.reserve(config.groups.size());
    for (const IslandGroup& group : config.groups) {
        groups.push_back(fmt::format(
            "{} on {} of {}", group.algorithm->name, counted(group.islands, "island"),
            group.algorithm->is_coevolutionary ? "one vector" : std::to_string(group.population)));
    }
    const char* sharing = config.presolve ? "auto: an exact search, and then " : "";
    if (config.turns) sharing = config.turns->together ? "auto, together: " : "auto, by turns: ";
    return fmt::format("{}{}, seed {}", sharing, fmt::join(groups, ", "), config.seed);
}

std::string describe_descents(const Config& config) {
    if (!config.descends()) return "";
    const Derivatives::Source source = config.problem.objective.derivatives.source;
    return fmt::format("descents  {}{}\n",
                       config.problem.objective.gives_normal_equations(config.problem.dimensions)
                           ? "by Levenberg-Marquardt, on automatic derivatives"
                       : source == Derivatives::Source::automatic ? "on automatic derivatives"
                       : source == Derivatives::Source::given     ? "on the file's own gradient"
                                                                  : "on finite differences",
                       std::ranges::any_of(config.groups, &IslandGroup::is_polished)
                           ? "; they polish the islands' bests"
                           : "");
}

std::string hints(const Config& config, const Hardware& hardware, mpi::Grid grid) {
    constexpr Index ample_islands_for_a_thread = 16;
    constexpr Index too_many_for_a_swarm = 2000;
    std::string text;
    if (config.is_mix()) return text;
    if (config.has_default_algorithm && config.problem.has_front()) {
        text +=
            "\nhint      nsga2 is the default, but algorithm.name=auto needs fewer evaluations, and stops by "
            "itself";
    } else if (config.has_default_algorithm) {
        text +=
            config.groups.front().algorithm->only_for.empty()
                ? "\nhint      pso is the default, but algorithm.name=auto solves most problems far better"
                : "\nhint      algorithm.name=auto proves the optimum where it can, and stops by itself";
    }
    const Index ample = ample_islands_for_a_thread * hardware.threads * grid.ranks();
    if (hardware.kind == BackendKind::cpu && config.island_count() > 2 * ample) {
        text += fmt::format(
            "\nhint      so many islands suit a GPU; on these cores islands.count={} iterates {} times as "
            "fast",
            ample, config.island_count() / ample);
    }
    const Problem& problem = config.problem;
    if (!config.groups.front().algorithm->is_coevolutionary && problem.dimensions >= too_many_for_a_swarm &&
        problem.objective.traits.form == Form::term) {
        text += "\nhint      in thousands of dimensions, algorithm.name=cooperative gets much further";
    }
    return text;
}

}  // namespace

std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes) {
    const std::string spread =
        grid.replicas == 1     ? counted(grid.rank_groups, "group") + " x " + counted(grid.slices, "slice")
        : grid.rank_groups > 1 ? counted(grid.rank_groups, "group") + ", each with its points dealt over " +
                                     counted(grid.replicas, "rank")
                               : "points dealt over all";
    return fmt::format(
               "{}"
               "search    {}\n{}"
               "stop      {}\n"
               "back end  {} on {}{}\n"
               "grid      {}: {}; {} on a rank",
               config.kind->describe(config.problem, config.parameters, config.inputs),
               describe_search(config), describe_descents(config), describe_stop(config),
               hardware.backend_name(), devices,
               hardware.why_cpu.empty() ? "" : "; no GPU: " + hardware.why_cpu, counted(grid.ranks(), "rank"),
               spread, readable_bytes(bytes)) +
           hints(config, hardware, grid);
}

std::vector<std::string> plan_warnings(const Config& config, const Hardware& hardware, mpi::Grid grid) {
    // By the model in docs/performance.md, moving fewer coordinates than this takes less time than one
    // collective.
    const Index worthwhile = hardware.kind != BackendKind::cpu ? Index{1} << 21 : Index{1} << 17;
    Index work = 0;
    for (const IslandGroup& group : config.groups) {
        work += divide_up(group.islands, grid.rank_groups) *
                group.parameters.integer("algorithm.population") * config.problem.dimensions / grid.slices;
    }
    std::vector<std::string> warnings;
    if (grid.slices > 1 && work < worthwhile) {
        warnings.push_back(
            fmt::format("the slices are too thin to pay: a rank moves {} coordinates between collectives. "
                        "More islands, or fewer ranks, would be faster",
                        work));
    }
    if (hardware.ranks_without_gpu > 0) {
        warnings.push_back(fmt::format(
            "{} of {} ranks found no GPU, so all run on the CPU and the other ranks' GPUs stand idle. "
            "`rookery devices` shows which, and compute.backend=cuda makes this an error",
            hardware.ranks_without_gpu, grid.ranks()));
    }
    if (hardware.gpus_are_shared) {
        warnings.emplace_back(
            "ranks share a GPU, or its MIG slices, so they talk over MPI, not NCCL; one rank for each GPU "
            "is faster");
    }
    return warnings;
}

}  // namespace rookery
