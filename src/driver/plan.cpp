#include "src/driver/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/knapsack/instance.hpp"
#include "src/config/objective_keys.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/text.hpp"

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

std::string describe_problem(const Config& config) {
    const Parameters& keys = config.parameters;
    if (const auto* knapsack = rookery::knapsack::instance_of(config.problem)) {
        return fmt::format("knapsack {} of {} and {}", objective_name(keys),
                           counted(knapsack->items(), "item"),
                           counted(knapsack->constraints(), "constraint"));
    }
    return fmt::format("{} {} in {}, {} precision", keys.text("problem.goal"), objective_name(keys),
                       counted(config.problem.dimensions, "dimension"), keys.text("compute.precision"));
}

std::string describe_table(const Config& config) {
    const Matrix& table = config.problem.table;
    if (table.rows == 0) return "";
    const std::vector<std::string> names = column_names(config);
    return fmt::format("data      {} of {}{}\n", counted(table.rows, "row"), counted(table.columns, "column"),
                       names.empty() ? "" : ": " + listed_names(names));
}

std::string hints(const Config& config, const Hardware& hardware, mpi::Grid grid) {
    constexpr Index ample_islands_for_a_thread = 16;
    constexpr Index too_many_for_a_swarm = 2000;
    std::string text;
    const Index ample = ample_islands_for_a_thread * hardware.threads * grid.ranks();
    if (hardware.kind == BackendKind::cpu && config.islands.count > 2 * ample) {
        text += fmt::format(
            "\nhint      so many islands suit a GPU; on these cores islands.count={} iterates {} times as "
            "fast",
            ample, config.islands.count / ample);
    }
    const Problem& problem = config.problem;
    if (!config.algorithm->works_in_groups && problem.dimensions >= too_many_for_a_swarm &&
        problem.objective.traits.form == Form::term) {
        text += "\nhint      in thousands of dimensions, algorithm.name=cooperative gets much further";
    }
    return text;
}

/// Why the problem cannot be cut into so many slices; nothing if it can.
std::optional<std::string> against_slices(const Config& config, Index slices) {
    const Problem& problem = config.problem;
    if (slices == 1) return std::nullopt;
    if (!config.algorithm->takes_slices)
        return config.algorithm->name + " cannot be sliced, since its steps read the whole of a member";
    if (problem.objective.traits.form != Form::term) {
        return "a whole objective cannot be sliced, since it reads every coordinate; only terms with no "
               "violation can";
    }
    if (divide_up(problem.dimensions, tile_size) >= slices) return std::nullopt;
    return fmt::format("problem.dimensions = {} is too few for {} slices, which are cut at multiples of {}",
                       problem.dimensions, slices, tile_size);
}

mpi::Grid replicated_grid(const Config& config, int ranks) {
    const Index points = config.islands.count * config.population;
    if (ranks <= points) return {1, 1, ranks};
    throw KeyError("algorithm.population",
                   fmt::format("{} ranks are more than the {} points of an iteration can give work to; use "
                               "fewer ranks, or raise algorithm.population",
                               ranks, points));
}

}  // namespace

std::vector<mpi::Grid> possible_grids(const Config& config, int ranks) {
    const auto asked = config.compute.slices;
    if (asked) {
        const auto cause = ranks % *asked != 0 ? "that does not divide " + counted(ranks, "rank")
                                               : against_slices(config, *asked);
        if (cause)
            throw KeyError("compute.slices", fmt::format("compute.slices = {}, but {}", *asked, *cause));
    }
    if (config.problem.objective.traits.form == Form::batch) return {replicated_grid(config, ranks)};

    std::vector<mpi::Grid> grids;
    std::optional<std::string> obstacle;
    for (int slices = 1; slices <= ranks && !obstacle; ++slices) {
        if (ranks % slices != 0 || slices != asked.value_or(slices) || ranks / slices > config.islands.count)
            continue;
        obstacle = against_slices(config, slices);
        if (!obstacle) grids.push_back({ranks / slices, slices});
    }
    if (!grids.empty()) return grids;
    throw KeyError("islands.count",
                   fmt::format("{} ranks are more than islands.count = {} can give work to, and {}; use "
                               "fewer ranks or more islands",
                               ranks, config.islands.count,
                               obstacle.value_or(fmt::format("compute.slices = {}", asked.value_or(1)))));
}

IslandSetup setup_for(const Config& config, mpi::Grid grid, int rank) {
    const Index dimensions = config.problem.dimensions;
    const Range tiles = tiles_of_slice(dimensions, grid.slices, grid.place_of(rank).slice);
    const Index first = tiles.first * tile_size;
    return {
        .problem = &config.problem,
        .parameters = config.parameters,
        .precision = config.compute.precision,
        .seed = config.seed,
        .population = config.population,
        .first_population = least(config.first_population, config.population),
        .all_islands = config.islands.count,
        .islands = even_share(config.islands.count, grid.groups, grid.place_of(rank).group),
        .coordinates = {first, least(tiles.end() * tile_size, dimensions) - first},
        .slices = grid.slices,
        .sliced = grid.slices > 1 || (config.compute.sliced_path && config.algorithm->takes_slices &&
                                      config.problem.objective.traits.form == Form::term),
        .migrants = config.islands.migrants,
        .migrates_in_ring = config.islands.migrants > 0 && config.islands.topology == IslandTopology::ring,
        .time_stages = config.compute.time_stages};
}

std::optional<std::string> memory_shortage(const Config& config, const Hardware& hardware, Index bytes) {
    if (bytes <= hardware.memory_bytes) return std::nullopt;
    const bool is_knapsack = !config.algorithm->only_for.empty();
    return fmt::format(
        "the run needs {} bytes ({}) of {} memory on a rank, which has {} {}; lower "
        "{}, {}or use more ranks",
        bytes, readable_bytes(bytes), hardware.kind == BackendKind::cuda ? "GPU" : "host",
        readable_bytes(hardware.memory_bytes),
        hardware.memory_bytes == config.compute.memory ? "under compute.memory" : "free",
        config.algorithm->size_keys,
        config.compute.precision == Precision::single || is_knapsack ? "" : "set compute.precision=single, ");
}

std::string describe_plan(const Config& config, const Hardware& hardware, const std::string& devices,
                          mpi::Grid grid, Index bytes) {
    const std::string spread = grid.replicas > 1
                                   ? "points dealt over all"
                                   : counted(grid.groups, "group") + " x " + counted(grid.slices, "slice");
    return fmt::format(
               "problem   {}\n{}"
               "search    {} on {} of {}, seed {}\n"
               "stop      {}\n"
               "back end  {} on {}{}\n"
               "grid      {}: {}; {} on a rank",
               describe_problem(config), describe_table(config), config.algorithm->name,
               counted(config.islands.count, "island"),
               config.algorithm->works_in_groups ? "one vector" : std::to_string(config.population),
               config.seed, describe_stop(config), hardware.backend_name(), devices,
               hardware.why_cpu.empty() ? "" : "; no GPU: " + hardware.why_cpu, counted(grid.ranks(), "rank"),
               spread, readable_bytes(bytes)) +
           hints(config, hardware, grid);
}

std::vector<std::string> doubts_about(const Config& config, const Hardware& hardware, mpi::Grid grid) {
    // By the model in docs/performance.md, fewer coordinates than this move faster than a collective returns.
    const Index worthwhile = hardware.kind == BackendKind::cuda ? Index{1} << 21 : Index{1} << 17;
    const Index work = divide_up(config.islands.count, grid.groups) *
                       config.parameters.integer("algorithm.population") * config.problem.dimensions /
                       grid.slices;
    std::vector<std::string> doubts;
    if (grid.slices > 1 && work < worthwhile) {
        doubts.push_back(
            fmt::format("the slices are too thin to pay: a rank moves {} coordinates between collectives. "
                        "More islands, or fewer ranks, would be faster",
                        work));
    }
    if (hardware.gpus_are_shared) {
        doubts.emplace_back(
            "ranks share a GPU, or its MIG slices, so they talk over MPI, not NCCL; one rank for each GPU "
            "is faster");
    }
    return doubts;
}

}  // namespace rookery
