#include "src/config/config.hpp"

#include <fmt/format.h>

#include "kernels/core/error.hpp"
#include "kernels/core/random.hpp"
#include "kernels/knapsack/instance.hpp"
#include "src/config/keys.hpp"
#include "src/config/value_parser.hpp"
#include "src/problems/search_space.hpp"

namespace rookery {
namespace {

constexpr Index default_iterations = 1000;

/// Leaves room in 63 bits to count the bytes of several arrays.
constexpr double most_coordinates = 0x1p54;

void check_sizes(const Config& config) {
    const Index population = config.population;
    if (population < config.algorithm->least_population) {
        throw KeyError("algorithm.population",
                       fmt::format("algorithm.population = {} is too small: {} needs at least {}", population,
                                   config.algorithm->name, config.algorithm->least_population));
    }
    const double coordinates = static_cast<double>(config.islands.count) * static_cast<double>(population) *
                               static_cast<double>(config.problem.dimensions);
    if (coordinates > most_coordinates) {
        throw InputError(
            fmt::format("islands.count = {} times algorithm.population = {} times problem.dimensions = {} "
                        "is {:.3g} coordinates, past what 64-bit offsets can address; lower one of them",
                        config.islands.count, population, config.problem.dimensions, coordinates));
    }
    if (const Index migrants = config.parameters.integer("islands.migrants"); migrants > population) {
        throw KeyError("islands.migrants",
                       fmt::format("islands.migrants = {} exceeds algorithm.population = {}; send "
                                   "fewer migrants or grow the island",
                                   migrants, population));
    }
    const Index members = config.islands.count * population;
    if (config.problem.starts.rows > members) {
        throw KeyError("problem.start",
                       fmt::format("problem.start has {} points, but the islands hold {}; raise "
                                   "algorithm.population or islands.count",
                                   config.problem.starts.rows, members));
    }
    const Index seeded = config.islands.count * config.first_population;
    if (config.stop.evaluations.value_or(seeded) < seeded) {
        throw KeyError(
            "stop.evaluations",
            fmt::format("stop.evaluations = {} is less than the {} that the first populations take; raise "
                        "it, or lower algorithm.population or islands.count",
                        *config.stop.evaluations, seeded));
    }
}

void spare_inputs(const Config& config) {
    for (const auto& [key, value] : config.parameters.all()) {
        if (!key.starts_with("problem.")) continue;
        for (const auto& file : files_named(value, key == "problem.command" ? config.host.folder : "")) {
            std::error_code absent;
            if (std::filesystem::equivalent(file, config.output.file, absent))
                throw KeyError("output.file",
                               fmt::format("output.file = {} is an input, under {}; choose another name",
                                           file.string(), key));
        }
    }
}

void check_trace(Config& config) {
    if (!config.output.wanted && config.parameters.find<Index>("output.trace_every") > 0)
        config.warnings.emplace_back(
            "output.trace_every records nothing without an output.file, or a study's study.files");
    if (config.output.trace_every == 0) return;
    if (knapsack::instance_of(config.problem))
        throw KeyError("output.trace_every", "output.trace_every records points, and a knapsack has none");
    if (config.most_trace_frames() > 0) return;
    throw KeyError("output.trace_every", fmt::format("output.trace_bytes = {} cannot hold the positions of "
                                                     "one iteration; raise it, or trace a smaller run",
                                                     config.output.trace_bytes));
}

IslandRules island_rules(Parameters& parameters) {
    parameters.set_default("islands.topology", "leader");
    parameters.set_default("islands.restart", Index{0});
    const Index count = parameters.integer("islands.count");
    const auto topology = parameters.choice<IslandTopology>(*find_key(shared_keys(), "islands.topology"));
    const bool migrates = count > 1 && topology != IslandTopology::none;
    return {count, parameters.integer("islands.interval"), topology,
            migrates ? parameters.integer("islands.migrants") : 0, parameters.integer("islands.restart")};
}

StopRules stop_rules(const Parameters& parameters, const Problem& problem) {
    StopRules rules{.iterations = default_iterations,
                    .evaluations = parameters.find<Index>("stop.evaluations"),
                    .seconds = parameters.find<double>("stop.seconds"),
                    .job_seconds = parameters.find<double>("stop.job_seconds"),
                    .target = parameters.find<double>("stop.target"),
                    .stall = parameters.find<Index>("stop.stall")};
    if (rules.target) rules.target = problem.signed_value(*rules.target);
    // A swarm that has flown off for good spends no evaluations, so that budget bounds the iterations too.
    constexpr Index endless = Index{1} << (iteration_bits - 1);
    if (rules.evaluations || rules.seconds)
        rules.iterations = least(rules.evaluations.value_or(endless), endless);
    rules.iterations = parameters.find<Index>("stop.iterations").value_or(rules.iterations);
    return rules;
}

ComputeRules compute_rules(const Parameters& parameters) {
    ComputeRules rules{
        std::nullopt,
        parameters.text("compute.precision") == "single" ? Precision::single : Precision::double_,
        parameters.find<Index>("compute.slices"),
        parameters.find<Index>("compute.threads"),
        parameters.find<Index>("compute.memory"),
        parameters.find<bool>("compute.sliced_path").value_or(false),
        parameters.find<bool>("compute.time_stages").value_or(false)};
    const std::string& backend = parameters.text("compute.backend");
    if (backend != "auto") rules.backend = backend == "cuda" ? BackendKind::cuda : BackendKind::cpu;
    return rules;
}

OutputRules output_rules(const Parameters& parameters) {
    const std::string file = parameters.find<std::string>("output.file").value_or("");
    return {file != "none",
            file,
            parameters.number("output.checkpoint_seconds"),
            parameters.flag("output.state"),
            file == "none" ? 0 : parameters.find<Index>("output.trace_every").value_or(0),
            parameters.find<Index>("output.trace_bytes").value_or(Index{64} << 20)};
}

/// A host objective is slow, so it gets few points, and its run is recorded and may end after any iteration.
void set_host_defaults(Parameters& parameters) {
    parameters.set_default("algorithm.population", Index{20});
    parameters.set_default("islands.count", Index{1});
    parameters.set_default("islands.interval", Index{1});
}

/// A command runs in the folder of the file that names it, as a path there would be read.
Entries with_command_folder(Entries entries) {
    if (const auto command = entries.find("problem.command"); command != entries.end()) {
        entries.try_emplace("problem.folder", Entry{Value("."), "", command->second.folder});
    }
    return entries;
}

Config resolve_keys(const Entries& entries, Inputs inputs, const std::function<void(Config&)>& prepare,
                    const StopCheck& check_stop) {
    Config config{};
    config.check_stop = check_stop;
    config.inputs = std::move(inputs);
    config.algorithm = &algorithm_of(entries);
    Parameters& parameters = config.parameters = typed(with_command_folder(entries), *config.algorithm);
    config.seed = seed_of(parameters);
    config.compute = compute_rules(parameters);
    config.output = output_rules(parameters);
    load_problem(config);
    if (prepare) prepare(config);
    if (config.problem.objective.traits.form == Form::batch) set_host_defaults(parameters);
    config.algorithm->resolve(config.problem, parameters);
    config.population = config.algorithm->works_in_groups ? 1 : parameters.integer("algorithm.population");
    config.islands = island_rules(parameters);
    config.first_population =
        greatest(parameters.find<Index>("algorithm.first_population").value_or(config.population),
                 divide_up(config.problem.starts.rows, config.islands.count));
    config.stop = stop_rules(parameters, config.problem);
    check_sizes(config);
    check_trace(config);
    spare_inputs(config);
    return config;
}

}  // namespace

std::string Config::lasting_toml() const {
    Parameters lasting = parameters;
    for (const char* key :
         {"compute.backend", "compute.slices", "compute.threads", "compute.memory", "compute.sliced_path",
          "compute.time_stages", "stop.job_seconds", "output.file"}) {
        lasting.erase(key);
    }
    return to_toml(lasting);
}

Entries gather_entries(const std::string& toml_file, const std::vector<std::string>& overrides) {
    Entries entries = toml_file.empty() ? Entries{} : read_entries(toml_file);
    apply_overrides(entries, overrides);
    return entries;
}

std::optional<std::string> output_of(const Entries& entries) {
    const auto entry = entries.find("output.file");
    if (entry == entries.end()) return std::nullopt;
    return std::get<std::string>(typed(*find_key(shared_keys(), entry->first), entry->second));
}

Config resolve(const Entries& entries, Inputs inputs, const std::function<void(Config&)>& prepare,
               const StopCheck& check_stop) {
    try {
        return resolve_keys(entries, std::move(inputs), prepare, check_stop);
    } catch (const KeyError& error) {
        const auto entry = entries.find(error.key());
        if (entry != entries.end()) throw at_origin(entry->second, error);
        throw;
    }
}

}  // namespace rookery
