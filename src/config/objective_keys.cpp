#include "src/config/objective_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "src/problems/key_files.hpp"
#include "src/problems/knapsack/knapsack_kind.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/source/objective_source.hpp"

namespace rookery {
namespace {

constexpr std::array<std::string_view, 5> objective_keys{"problem.name", "problem.source", "problem.library",
                                                         "problem.command", "problem.knapsack"};

std::string chosen_key(const Parameters& parameters) {
    std::vector<std::string> given;
    for (const std::string_view key : objective_keys) {
        if (parameters.has(std::string(key))) given.emplace_back(key);
    }
    if (given.empty()) {
        throw InputError(
            fmt::format("no problem is given; set one of {} (`rookery list` shows the built-in names)",
                        fmt::join(objective_keys, ", ")));
    }
    if (given.size() > 1) {
        throw KeyError(
            given[1], fmt::format("{} and {} are both set, but a run has one objective", given[0], given[1]));
    }
    return given.front();
}

void refuse_keys_of_others(const Parameters& parameters, const std::string& chosen) {
    const std::map<std::string_view, std::vector<std::string_view>> needs{
        {"problem.shift", {"problem.name"}},      {"problem.data", {"problem.source", "problem.library"}},
        {constants_prefix, {"problem.source"}},   {"problem.instance", {"problem.knapsack"}},
        {"problem.layout", {"problem.knapsack"}}, {"problem.timeout", {"problem.command"}},
        {"problem.folder", {"problem.command"}}};
    for (const auto& [key, value] : parameters.all()) {
        const auto need = needs.find(key.starts_with(constants_prefix) ? constants_prefix : key);
        if (need == needs.end() || std::ranges::count(need->second, chosen) > 0) continue;
        throw KeyError(
            key, fmt::format("{} goes with {}, not with {}", key, fmt::join(need->second, " or "), chosen));
    }
    if (parameters.has("problem.data") || chosen == "problem.knapsack") return;
    for (const char* key : table_option_keys) refuse_idle_key(parameters, key, "problem.data");
}

std::map<std::string, double> constants_of(const Parameters& parameters) {
    std::map<std::string, double> constants;
    for (const auto& [key, value] : parameters.all()) {
        if (!key.starts_with(constants_prefix)) continue;
        const std::string name = key.substr(constants_prefix.size());
        const auto in_a_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
        if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
            !std::ranges::all_of(name, in_a_name)) {
            throw KeyError(
                key, fmt::format("{}: a constant's name is letters, digits and _, with no digit first", key));
        }
        constexpr std::array taken{"reach",  "objective", "violation", "term",   "part",   "parts",
                                   "finish", "real",      "Index",     "Vector", "Window", "Table"};
        if (std::ranges::count(taken, name) > 0) {
            throw KeyError(
                key, fmt::format("{}: an objective file gives {} a meaning of its own; choose another name",
                                 key, name));
        }
        constants[name] = std::get<double>(value);
    }
    return constants;
}

void load_host_objective(Config& config, const std::string& key) {
    if (config.compute.backend == BackendKind::cuda) {
        throw KeyError("compute.backend",
                       fmt::format("compute.backend = cuda, but {} runs on the CPU; to use a GPU, "
                                   "write the objective as a file for problem.source",
                                   key));
    }
    config.compute.backend = BackendKind::cpu;
    config.problem.objective.traits = {Form::batch, 0, true};
    const Parameters& parameters = config.parameters;
    if (key == "problem.library") {
        config.host.library = parameters.text(key);
        config.inputs.texts.erase(key);  // It is always of the file that will be loaded.
        from_file(config, key, config.inputs.texts, digest_of_file);
        return;
    }
    config.host.command = std::get<std::vector<std::string>>(parameters.at(key));
    config.host.folder = parameters.text("problem.folder");
    config.host.timeout = parameters.find<double>("problem.timeout");
}

}  // namespace

const Builtin* load_objective(Config& config) {
    const Parameters& parameters = config.parameters;
    const std::string key = chosen_key(parameters);
    refuse_keys_of_others(parameters, key);
    ObjectiveCode& objective = config.problem.objective;
    if (key == "problem.name") {
        const Builtin* builtin = find_builtin(parameters.text(key));
        objective = code_of(*builtin);
        return builtin;
    }
    if (key == "problem.knapsack") {
        load_knapsack(config);
    } else if (key == "problem.source") {
        objective.source = {parameters.text(key),
                            from_file(config, key, config.inputs.texts, read_objective_source)};
        objective.constants = constants_of(parameters);
    } else {
        load_host_objective(config, key);
    }
    load_table(config);
    return nullptr;
}

std::string objective_name(const Parameters& parameters) {
    const std::string key = chosen_key(parameters);
    if (key != "problem.command") return std::filesystem::path(parameters.text(key)).filename();
    return fmt::format("`{}`", fmt::join(std::get<std::vector<std::string>>(parameters.at(key)), " "));
}

}  // namespace rookery
