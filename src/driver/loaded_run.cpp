#include "src/driver/loaded_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/objective_code/objective_file.hpp"

namespace rookery {
namespace {

/// Each rank reads the files itself, and a stale copy on one node would give a wrong answer or a hang.
void require_agreement(const Config& config, const RunContext& context) {
    context.check_all_ranks();
    if (context.ranks().size() == 1) return;
    std::string own;
    for (const auto& [key, print] : fingerprints(config.parameters, config.inputs)) {
        const bool is_local = key == "compute.threads" || key == "problem.folder" || key == "output.file";
        if (!is_local) own += fmt::format("{} = {}\n", key, print);
    }
    own += config.output.wanted ? "output.file = a file\n" : "output.file = none\n";
    std::string roots = own;
    context.ranks().broadcast(roots);
    if (own != roots) {
        const auto differs = static_cast<std::size_t>(std::ranges::mismatch(own, roots).in1 - own.begin());
        const std::size_t start = differs == 0 ? 0 : own.rfind('\n', differs - 1) + 1;
        const auto line = [&](const std::string& text) {
            return text.substr(start, text.find('\n', start) - start);
        };
        throw InputError(
            fmt::format("the ranks' settings or files differ: this one has {:.200}, and rank 0 has {:.200}",
                        line(own), line(roots)));
    }
    context.check_all_ranks();
}

}  // namespace

LoadedRun::LoadedRun(const Entries& entries, Inputs inputs, const RunContext& context, const Check& check)
    : config(resolve(
          entries, std::move(inputs),
          [&](Config& loaded) {
              if (check) check(loaded);
              require_agreement(loaded, context);
              hardware = claim_hardware(loaded.compute, context);
              // The least of any rank, so that all choose the same grid.
              const Index free = std::ranges::min(context.ranks().allgather(hardware.memory_bytes));
              hardware.memory_bytes = least(free, loaded.compute.memory.value_or(free));
              prepare_objective(loaded, hardware, &context);
          },
          [&context] { context.watchdog().check_set_up(); })) {
    context.check_all_ranks();
    for (const std::string& warning : config.warnings) context.console().warn(warning);
}

void LoadedRun::start_host_objective(const RunContext& context) {
    if (config.problem.objective.traits.form != Form::batch) return;
    // A worker may be large, so none is started that would never be dealt a point.
    const Index points = divide_up(config.population * config.islands.count, context.ranks().size());
    hardware.threads = static_cast<int>(least<Index>(hardware.threads, points));
    std::vector<std::unique_ptr<PointScorer>> scorers;
    for (int thread = 0; thread < hardware.threads; ++thread)
        scorers.push_back(config.host.command.empty() ? load_library(config.host, config.problem)
                                                      : start_worker(config.host, config.problem.dimensions));
    dealer = std::make_shared<EvaluationPool>(std::move(scorers), config.problem, context.ranks());
    config.problem.objective.batch = dealer;
    context.check_all_ranks();
}

void prepare_objective(Config& config, const Hardware& hardware, const RunContext* context) {
    if (!config.parameters.has("problem.source")) return;
    const auto announce = [&](const std::string& place) {
        if (context == nullptr) return;
        context->watchdog().check_set_up();
        context->watchdog().enter(Watchdog::Stage::trial,
                                  fmt::format("{}, tried at {},", user_code_of(config.parameters), place),
                                  config.parameters.find<double>("stop.seconds").value_or(HUGE_VAL));
    };
    prepare_objective_file(*hardware.make_backend(), config.compute.precision, config.problem, announce);
    if (context != nullptr) context->watchdog().enter(Watchdog::Stage::set_up);
}

std::string user_code_of(const Parameters& parameters) {
    for (const char* key : {"problem.source", "problem.library"}) {
        if (parameters.has(key)) return "the objective " + parameters.text(key);
    }
    return "";
}

}  // namespace rookery
