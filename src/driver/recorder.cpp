#include "src/driver/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/knapsack/instance.hpp"
#include "src/problems/at_bounds.hpp"
#include "src/problems/knapsack/packing.hpp"

namespace rookery {

Recorder::Recorder(const LoadedRun& prepared, const RunContext& context, const RankResources& resources,
                   OutputFile* output)
    : prepared_(prepared),
      config_(prepared.config),
      context_(context),
      resources_(resources),
      arrays_(config_, context.ranks(), resources),
      trace_(prepared, context, resources),
      output_(output),
      devices_(describe_job(prepared.hardware, context.ranks())),
      memory_bytes_(std::ranges::max(context.ranks().allgather(resources.memory_bytes()))) {}

Result Recorder::report(EpochLoop& loop, std::string_view reason) {
    const bool has_stopped = reason != "running";
    if (has_stopped && prepared_.dealer) prepared_.dealer->finish();
    const EpochLoop::Best best = loop.best();
    Result result = summarise(loop, best.score, reason);
    if (result.dimensions <= Result::most_coordinates) result.best_position = arrays_.position(best);
    if (knapsack::instance_of(config_.problem)) add_packing(arrays_.position(best), result);
    if (!knapsack::instance_of(config_.problem) && std::isfinite(result.best_value))
        result.at_bounds =
            coordinates_at_bounds(config_.problem, config_.compute.precision, result.best_position);
    if (config_.output.wanted) save(loop, best, result);
    context_.console().clear_bar();
    if (has_stopped) warn_of(loop, result);
    return result;
}

void Recorder::warn_of(const EpochLoop& loop, const Result& result) const {
    const Console& console = context_.console();
    if (result.failed_evaluations > 0) {
        const std::string cause = prepared_.dealer->trouble();
        console.warn(fmt::format("{} failed, and scored NaN{}",
                                 counted(result.failed_evaluations, "evaluation"),
                                 cause.empty() ? "" : ". In one case " + cause));
    }
    if (loop.missed_starts())
        console.warn(
            "the run stopped before every point of problem.start was scored, so one of them may be better");
    if (!result.at_bounds.empty() && !config_.parameters.has("problem.name") &&
        result.status != Status::interrupted)
        console.warn(describe_at_bounds(config_.problem, result.at_bounds));
    if (loop.made_no_headway() && !prepared_.dealer && result.stop_reason == "job_seconds") {
        console.warn(
            "no iteration fitted into stop.job_seconds, so the next start repeats this one's work; raise it, "
            "or use fewer islands");
    }
    if (result.evaluations == 0 && prepared_.dealer) {
        const std::string cause = prepared_.dealer->trouble();
        if (!cause.empty()) context_.console().warn("the objective has not answered: " + cause);
    }
    if (result.status == Status::interrupted) {
        if (!config_.output.wanted)
            context_.console().warn("the run is interrupted, and with output.file = none it is not saved");
        if (config_.output.wanted)
            context_.console().note("saved; `rookery resume` goes on from " + result.output);
    }
}

void Recorder::add_packing(std::span<const double> position, Result& result) const {
    result.packing = packing_of(*knapsack::instance_of(config_.problem), position);
    if (result.packing->selected.empty() && result.packing->bound > 0 && result.stop_reason != "running") {
        context_.console().warn(
            "no feasible selection with a profit was seen; raise algorithm.penalty or "
            "algorithm.velocity_limit, or use algorithm.constraints=repair");
    }
    // A stated optimum may be stale, and one that has been beaten is none.
    const auto stated = result.packing->stated_optimum;
    if (stated && result.feasible && *stated >= result.best_value) result.error = *stated - result.best_value;
}

void Recorder::save(const EpochLoop& loop, const EpochLoop::Best& best, Result& result) {
    const Stopwatch saving;
    Snapshot snapshot{result,   config_.lasting_toml(), describe_build(),
                      devices_, config_.inputs,         arrays_.results(loop, best)};
    std::ranges::move(trace_.arrays(), std::back_inserter(snapshot.arrays));
    Progress progress = loop.progress_without_history();
    if (config_.output.state || result.stop_reason == "running" || result.status == Status::interrupted) {
        if (loop.has_state()) std::ranges::move(arrays_.state(progress), std::back_inserter(snapshot.arrays));
        if (loop.unfinished_evaluations() > 0)
            snapshot.arrays.push_back(
                array_of(answers_dataset, prepared_.dealer->log().table(), context_.ranks()));
    }
    if (const auto failure = write_run(snapshot, context_.ranks(), output_)) {
        context_.console().warn(*failure + "; any earlier file stays as it was");
        result.status = Status::failure;
    } else {
        if (output_ != nullptr) result.output = output_->path();
        context_.ranks().broadcast(result.output);
    }
    checkpoint_seconds_ += saving.seconds();
    result.timing = slowest_timing(loop);
}

Result Recorder::summarise(const EpochLoop& loop, Score<double> best, std::string_view reason) const {
    const Problem& problem = config_.problem;
    Result result;
    result.best_value = problem.signed_value(best.value);
    result.violation = best.violation;
    result.feasible = best.feasible();
    result.reached_target = config_.stop.target_is_reached_by(best);
    result.names = problem.names;
    if (problem.optimum && result.feasible) result.error = std::abs(result.best_value - *problem.optimum);
    result.dimensions = problem.dimensions;
    result.iterations = loop.progress().iteration;
    const BestScore& record = loop.progress().overall;
    result.found_by_iteration = better(best, record.best) ? result.iterations : record.last_gain;
    result.evaluations = loop.progress().evaluations + loop.unfinished_evaluations();
    result.failed_evaluations = loop.progress().failed_evaluations + loop.unfinished_failures();
    result.full_evaluations = loop.full_evaluations() + loop.unfinished_evaluations();
    result.partial_evaluations = loop.progress().partial_evaluations;
    const Traffic traffic = context_.ranks().allgather(resources_.traffic()).front();
    result.collectives = traffic.collectives;
    result.collective_bytes = traffic.bytes;
    result.solve_seconds = loop.progress().seconds;
    result.timing = slowest_timing(loop);
    result.stage_seconds = stage_seconds();
    result.stop_reason = reason;
    result.seed = config_.seed;
    result.backend = prepared_.hardware.backend_name();
    result.ranks = context_.ranks().size();
    result.memory_bytes = memory_bytes_;
    result.status = status_of(result);
    return result;
}

StageSeconds Recorder::stage_seconds() const {
    // Every rank has been through the same stages.
    StageSeconds stages = resources_.islands().stage_seconds();
    for (auto& [name, seconds] : stages) seconds = std::ranges::max(context_.ranks().allgather(seconds));
    return stages;
}

Timing Recorder::slowest_timing(const EpochLoop& loop) const {
    const Timing own{setup_seconds_, loop.compute_seconds(), loop.communication_seconds(),
                     checkpoint_seconds_};
    Timing slowest;
    for (const Timing& rank : context_.ranks().allgather(own)) {
        for (const auto part :
             {&Timing::setup, &Timing::compute, &Timing::communication, &Timing::checkpoint}) {
            slowest.*part = std::max(slowest.*part, rank.*part);
        }
    }
    return slowest;
}

}  // namespace rookery
