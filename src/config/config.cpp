#include "src/config/config.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/algorithms/registry.hpp"
#include "kernels/problem/constant_uses.hpp"
#include "src/config/algorithm_choice.hpp"
#include "src/config/fingerprints.hpp"
#include "src/config/keys.hpp"
#include "src/config/value_parser.hpp"
#include "src/problems/constant_keys.hpp"
#include "src/problems/registry.hpp"

namespace rookery {
namespace {

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code absent;
    return a.lexically_normal() == b.lexically_normal() || std::filesystem::equivalent(a, b, absent);
}

/// Refuses an output that would replace one of the files that the problem is read from.
void refuse_output_over_input(const Config& config, const std::string& output_key) {
    const std::string output = config.parameters.find<std::string>(output_key).value_or("none");
    if (output == "none") return;
    if (output_key != "output.file" && is_same_file(output, config.output.file))
        throw KeyError(output_key, output_key + " and output.file are the same file; choose another name");
    for (const auto& [key, value] : config.parameters.all()) {
        if (!key.starts_with("problem.")) continue;
        const Key* listed = find_key(shared_keys(), key);
        const bool is_command = listed != nullptr && listed->is_command();
        for (const auto& file :
             files_named(value, is_command ? config.parameters.text(listed->folder_key) : "")) {
            if (is_same_file(file, output))
                throw KeyError(output_key, fmt::format("{} = {} is an input, under {}; choose another name",
                                                       output_key, file.string(), key));
        }
    }
}

void check_trace(Config& config) {
    if (!config.output.wanted && config.parameters.find<Index>("output.trace_every") > 0)
        config.warnings.emplace_back(
            "output.trace_every records nothing without an output.file, or a study's study.files");
    if (config.output.trace_every == 0) return;
    if (const std::string& key = config.groups.front().algorithm->only_for; !key.empty())
        throw KeyError(
            "output.trace_every",
            fmt::format("output.trace_every records real vectors, so it does not go with {}", key));
    if (config.is_mix())
        throw KeyError(
            "output.trace_every",
            "output.trace_every needs islands of one size, so it does not go with islands.mix or auto");
    if (config.most_trace_frames() > 0) return;
    throw KeyError("output.trace_every", fmt::format("output.trace_bytes = {} cannot hold the positions of "
                                                     "one iteration; raise it, or trace a smaller run",
                                                     config.output.trace_bytes));
}

/// Returns the worst value that is within stop.error of the optimum, negated when maximising.
double target_from_error(double error, const Problem& problem, Precision precision) {
    if (!problem.optimum) {
        throw KeyError("stop.error",
                       "stop.error is set, but this problem's optimum is not known, or lies outside the "
                       "search; use stop.target");
    }
    const double optimum = problem.signed_value(*problem.optimum);
    if (precision == Precision::single && std::abs(static_cast<float>(optimum) - optimum) > error) {
        throw KeyError("stop.error", fmt::format("stop.error = {} is finer than single precision resolves at "
                                                 "the optimum, {}; raise it, or set compute.precision=double",
                                                 error, *problem.optimum));
    }
    const double target = optimum + error;
    return target - optimum > error ? std::nextafter(target, optimum) : target;
}

StopRules stop_rules(const Parameters& parameters, const Problem& problem, Precision precision) {
    StopRules rules{.iterations = parameters.find<Index>("stop.iterations"),
                    .evaluations = parameters.find<Index>("stop.evaluations"),
                    .seconds = parameters.find<double>("stop.seconds"),
                    .job_seconds = parameters.find<double>("stop.job_seconds"),
                    .target = parameters.find<double>("stop.target"),
                    .stall = parameters.find<Index>("stop.stall"),
                    .tolerance = parameters.find<double>("stop.tolerance").value_or(0)};
    if (!rules.stall) refuse_idle_key(parameters, "stop.tolerance", "stop.stall");
    if (rules.target) rules.target = problem.signed_value(*rules.target);
    if (const auto error = parameters.find<double>("stop.error"))
        rules.target =
            greatest(rules.target.value_or(-HUGE_VAL), target_from_error(*error, problem, precision));
    return rules;
}

ComputeRules compute_rules(const Parameters& parameters) {
    ComputeRules rules{.precision = parameters.text("compute.precision") == "single" ? Precision::single
                                                                                     : Precision::double_,
                       .slices = parameters.find<Index>("compute.slices"),
                       .threads = parameters.find<Index>("compute.threads"),
                       .memory = parameters.find<Index>("compute.memory"),
                       .sliced_path = parameters.find<bool>("compute.sliced_path").value_or(false),
                       .time_stages = parameters.find<bool>("compute.time_stages").value_or(false),
                       .device = parameters.find<Index>("compute.device")};
    const std::string& backend = parameters.text("compute.backend");
    for (const BackendKind kind : {BackendKind::cpu, BackendKind::cuda, BackendKind::opencl}) {
        if (backend == name_of(kind)) rules.backend = kind;
    }
    if (rules.device && rules.backend != BackendKind::opencl) {
        throw KeyError("compute.device",
                       fmt::format("compute.device picks an OpenCL device, but compute.backend = {}; set "
                                   "compute.backend=opencl, or pick a GPU for CUDA with CUDA_VISIBLE_DEVICES",
                                   backend));
    }
    return rules;
}

OutputRules output_rules(const Parameters& parameters) {
    const std::string file = parameters.find<std::string>("output.file").value_or("");
    return {.wanted = file != "none",
            .file = file,
            .checkpoint_seconds = parameters.number("output.checkpoint_seconds"),
            .state = parameters.flag("output.state"),
            .trace_every = file == "none" ? 0 : parameters.find<Index>("output.trace_every").value_or(0),
            .trace_bytes = parameters.find<Index>("output.trace_bytes").value_or(Index{64} << 20)};
}

/// Returns whether any island will follow gradients. It must be known before the objective is compiled.
bool asks_for_gradients(const Config& config, const Entries& entries) {
    const Parameters& parameters = config.parameters;
    if (config.problem.has_front()) return false;
    return parameters.find<bool>("algorithm.polish") == true ||
           (is_auto(entries) && may_descend(config.problem)) ||
           std::ranges::any_of(algorithms(), [&](const Algorithm& algorithm) {
               return algorithm.descends &&
                      (parameters.find<std::string>("algorithm.name") == algorithm.name ||
                       parameters.has(mix_key(algorithm.name)));
           });
}

void choose_derivatives(Config& config, const Entries& entries) {
    Derivatives& derivatives = config.problem.objective.derivatives;
    const std::string asked =
        config.parameters.find<std::string>("problem.derivatives").value_or("automatic");
    if (asked != "automatic")
        derivatives = {asked == "none" ? Derivatives::Source::none : Derivatives::Source::differences};
    derivatives.wants_exact = asked == "automatic" && asks_for_gradients(config, entries);
}

void choose_front_size(Config& config) {
    constexpr const char* key = "output.front";
    if (!config.problem.has_front()) return refuse_idle_key(config.parameters, key, "several objectives");
    config.parameters.set_default(key,
                                  greatest<Index>(config.front_size, std::ssize(config.problem.objectives)));
    config.front_size = config.parameters.integer(key);
}

/// A constant that a study varies is kept from the compiler, wherever that leaves the run's bits as they are.
void choose_late_constants(ObjectiveCode& objective, const Entries& entries) {
    for (const auto& [name, value] : objective.constants) {
        const auto entry = entries.find(constant_key(name));
        if (entry != entries.end() && entry->second.is_varied && std::isfinite(static_cast<float>(value)) &&
            !compiler_needs(objective, name))
            objective.late_constants.push_back(name);
    }
}

/// A command runs in the folder of the configuration file that names it, just as paths are relative to that
/// folder.
Entries with_command_folder(Entries entries) {
    for (const Key& key : shared_keys()) {
        if (key.is_command() && entries.contains(key.name))
            entries.try_emplace(key.folder_key, Entry{Value("."), "", entries.at(key.name).folder});
    }
    return entries;
}

}  // namespace

std::string Config::saved_toml() const {
    Parameters saved = parameters;
    for (const char* key :
         {"compute.backend", "compute.device", "compute.slices", "compute.threads", "compute.memory",
          "compute.sliced_path", "compute.time_stages", "stop.job_seconds", "output.file"}) {
        saved.erase(key);
    }
    return to_toml(saved);
}

Entries gather_entries(const std::string& toml_file, const std::vector<std::string>& overrides) {
    Entries entries = toml_file.empty() ? Entries{} : read_entries(toml_file);
    apply_overrides(entries, overrides);
    return entries;
}

std::optional<std::string> output_of(const Entries& entries) {
    return find_typed<std::string>(entries, "output.file");
}

Config check_keys(const Entries& entries, Inputs inputs) {
    Config config;
    config.inputs = std::move(inputs);
    config.parameters = typed(with_command_folder(entries));
    // A run without a lag is saved without the key, so both ways to ask for one are the same run.
    if (config.parameters.find<Index>("islands.lag") == 0) config.parameters.erase("islands.lag");
    config.seed = seed_of(config.parameters);
    config.compute = compute_rules(config.parameters);
    config.backend = config.compute.backend.value_or(BackendKind::cpu);
    config.output = output_rules(config.parameters);
    config.kind = problem_kind_of(config.parameters).make(config.parameters);
    return config;
}

Config resolve(const Entries& entries, Inputs inputs, const std::function<void(Config&)>& prepare,
               const StopCheck& check_stop) try {
    Config config = check_keys(entries, std::move(inputs));
    config.kind->load(config.load_context(check_stop));
    choose_front_size(config);
    choose_derivatives(config, entries);
    choose_late_constants(config.problem.objective, entries);
    if (prepare) prepare(config);
    if (is_auto(entries) && !algorithm_of(entries).only_for.empty()) {
        config.presolve = config.kind->presolve(config.load_context(check_stop), config.backend);
        config.use_algorithm(algorithm_of(entries), config.parameters);
    } else if (is_auto(entries)) {
        config.use_auto(algorithms(), config.parameters, config.backend);
    } else if (has_mix(entries)) {
        config.use_mix(algorithms(), config.parameters);
    } else {
        config.use_algorithm(algorithm_of(entries), config.parameters);
    }
    config.has_default_algorithm = !entries.contains("algorithm.name") && !has_mix(entries);
    config.stop = stop_rules(config.parameters, config.problem, config.compute.precision);
    if (!is_auto(entries)) refuse_idle_key(config.parameters, "stop.settled", "algorithm.name = auto");
    config.stop.when_settled =
        is_auto(entries) && config.parameters.find<bool>("stop.settled").value_or(!config.stop.has_budget());
    if (config.presolve) {
        config.stop.patience = config.presolve->patience;
        config.stop.bound = config.presolve->bound;
        config.presolve_seconds = config.presolve->seconds;
    }
    config.targets = config.kind->targets(config.problem);
    config.check();
    check_trace(config);
    for (const char* key : {"output.file", "output.evaluations"}) refuse_output_over_input(config, key);
    return config;
} catch (const KeyError& error) {
    const auto entry = entries.find(error.key());
    if (entry != entries.end()) throw at_origin(entry->second, error);
    throw;
}

}  // namespace rookery
