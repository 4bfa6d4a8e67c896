#include "src/solver/plan.hpp"

#include <fmt/format.h>

#include "src/config/objective_keys.hpp"

namespace rookery {
namespace {

std::string describe_stop(const Config& config) {
    std::vector<std::string> rules;
    for (const auto& [name, value] : config.parameters.all()) {
        if (!name.starts_with("stop.")) continue;
        const auto* whole = std::get_if<Index>(&value);
        rules.push_back(
            fmt::format("{} {}", name.substr(name.find('.') + 1),
                        whole != nullptr ? std::to_string(*whole) : fmt::to_string(std::get<double>(value))));
    }
    if (!config.parameters.has("stop.iterations") && !config.stop.evaluations && !config.stop.seconds) {
        rules.insert(rules.begin(), fmt::format("iterations {}", config.stop.iterations));
    }
    return fmt::format("{}", fmt::join(rules, ", "));
}

std::string hints(const Config& config, const Hardware& hardware, mpi::Grid grid) {
    constexpr Index ample_islands_for_a_thread = 16;
    const Index ample = ample_islands_for_a_thread * hardware.threads * grid.ranks();
    if (hardware.kind == BackendKind::cuda || config.islands.count <= 2 * ample) return "";
    return fmt::format(
        "\nhint      so many islands suit a GPU; on these cores islands.count={} iterates {} times as fast",
        ample, config.islands.count / ample);
}

}  // namespace

mpi::Grid choose_grid(const Config& config, int ranks) {
    if (config.compute.slices.value_or(1) != 1) {
        throw KeyError("compute.slices", "compute.slices must be 1: an island lives on one rank");
    }
    if (config.problem.objective.traits.form == Form::host) {
        const Index points = config.islands.count * config.population;
        if (ranks <= points) return {1, 1, ranks};
        throw KeyError("algorithm.population",
                       fmt::format("{} ranks are more than the {} points of an iteration can give work to; "
                                   "use fewer ranks, or raise algorithm.population",
                                   ranks, points));
    }
    if (ranks > config.islands.count) {
        throw KeyError("islands.count",
                       fmt::format("{} ranks are more than islands.count = {} can give work to; use "
                                   "fewer ranks or more islands",
                                   ranks, config.islands.count));
    }
    return {ranks, 1};
}

Setup setup_for(const Config& config, mpi::Grid grid, int rank) {
    const mpi::Share islands = mpi::share_of(config.islands.count, grid.groups, grid.place_of(rank).group);
    return {.problem = &config.problem,
            .parameters = config.parameters,
            .precision = config.compute.precision,
            .seed = config.seed,
            .population = config.population,
            .all_islands = config.islands.count,
            .islands = {islands.first, islands.count},
            .coordinates = {0, config.problem.dimensions},
            .migrants = config.islands.migrants,
            .mail_for_each_island =
                config.islands.migrants > 0 && config.islands.topology == IslandTopology::ring};
}

std::optional<std::string> memory_shortage(const Config& config, const Hardware& hardware, Index bytes) {
    if (bytes <= hardware.memory_bytes) return std::nullopt;
    return fmt::format(
        "the run needs {} bytes ({}) of {} memory on a rank, which has {} free; lower "
        "algorithm.population, islands.count or problem.dimensions, {}or use more ranks",
        bytes, readable_bytes(bytes), hardware.kind == BackendKind::cuda ? "GPU" : "host",
        readable_bytes(hardware.memory_bytes),
        config.compute.precision == Precision::single ? "" : "set compute.precision=single, ");
}

std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes) {
    const Parameters& keys = config.parameters;
    const Matrix& table = config.problem.table;
    const std::string spread = grid.replicas > 1
                                   ? "points dealt over all"
                                   : counted(grid.groups, "group") + " x " + counted(grid.slices, "slice");
    return fmt::format(
               "problem   {} {} in {}, {} precision\n{}"
               "search    {} on {} of {}, seed {}\n"
               "stop      {}\n"
               "back end  {} on {}{}\n"
               "grid      {}: {}; {} on a rank",
               keys.text("problem.goal"), objective_name(keys),
               counted(config.problem.dimensions, "dimension"), keys.text("compute.precision"),
               table.rows == 0 ? ""
                               : fmt::format("data      {} of {}\n", counted(table.rows, "row"),
                                             counted(table.columns, "column")),
               config.algorithm->name, counted(config.islands.count, "island"), config.population,
               config.seed, describe_stop(config), hardware.backend_name(), devices,
               hardware.why_cpu.empty() ? "" : "; no GPU: " + hardware.why_cpu, counted(grid.ranks(), "rank"),
               spread, readable_bytes(bytes)) +
           hints(config, hardware, grid);
}

std::vector<std::string> doubts_about(const Config& /*config*/, const Hardware& hardware) {
    std::vector<std::string> doubts;
    if (hardware.gpus_are_shared) {
        doubts.emplace_back(
            "ranks share a GPU, so they take turns on it and talk over MPI, not NCCL; one rank for each GPU "
            "is faster");
    }
    return doubts;
}

}  // namespace rookery
