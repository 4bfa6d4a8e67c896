#include "src/driver/recorder.hpp"

#include <algorithm>

#include "src/driver/front_warnings.hpp"

namespace rookery {

Recorder::Recorder(LoadedRun& run, const RunContext& context, Solver& solver, OutputFile* output)
    : config_(run.config),
      reporter_(run.monitor),
      context_(context),
      solver_(solver),
      trace_(run.config, context, solver.resources()),
      saver_(context, solver, output),
      devices_(describe_job(run.hardware, context.ranks())) {}

void Recorder::checkpoint(bool may_overlap) {
    context_.watchdog().enter(Watchdog::Phase::unwatched);
    const Stopwatch pause;
    Result result = current_result();
    save(result, pause, may_overlap);
    context_.console().clear_bar();
}

Result Recorder::finish() {
    context_.watchdog().enter(Watchdog::Phase::unwatched);
    config_.kind->finish();
    saver_.finish();
    Result result = current_result();
    if (config_.output.wanted) {
        save(result, Stopwatch(), false);
        result.timing.checkpoint = saver_.paused_seconds();
        result.output = saver_.written().value_or("");
        if (!saver_.written()) result.status = Status::failure;
    }
    context_.console().clear_bar();
    warn_of(result);
    return result;
}

Result Recorder::current_result() {
    Result result = solver_.result();
    // A Caller's stop is saved as a signal too.
    if (solver_.stop_reason() == "cancelled") result.stop_reason = "signal";
    config_.kind->complete(config_, solver_, result);
    return result;
}

void Recorder::save(Result& result, const Stopwatch& pause, bool may_overlap) {
    const bool with_state =
        config_.output.state || result.stop_reason == "running" || result.status == Status::interrupted;
    result.timing.checkpoint = saver_.paused_seconds();
    RunRecord record{result,
                     config_.inputs,
                     {{"config", config_.saved_toml()}, {"build", describe_build()}, {"hardware", devices_}},
                     solver_.snapshot(with_state)};
    std::ranges::move(trace_.arrays(), std::back_inserter(record.arrays));
    config_.kind->save(record, with_state, context_.ranks());
    saver_.start(record, pause, may_overlap);
}

void Recorder::warn_of(const Result& result) const {
    config_.kind->warn_of(config_.problem, result, reporter_);
    if (result.front) warn_of_front(config_.problem, result, reporter_);
    if (solver_.seeding().missed_starts)
        reporter_.warn(
            "the run stopped before every point of problem.start was scored, so one of them may be better");
    if (solver_.made_no_headway() && result.stop_reason == "job_seconds") {
        reporter_.warn(
            "no iteration fitted into stop.job_seconds, so the next start repeats this one's work; raise it, "
            "or use fewer islands");
    }
    if (result.status != Status::interrupted || context_.caller() != nullptr) return;
    if (config_.output.wanted) return reporter_.note("saved; `rookery resume` goes on from " + result.output);
    reporter_.warn("the run is interrupted, and with output.file = none it is not saved");
}

}  // namespace rookery
