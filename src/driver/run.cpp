#include "src/driver/run.hpp"

#include <fmt/format.h>

#include "src/config/value_parser.hpp"
#include "src/driver/checkpoint.hpp"
#include "src/driver/checkpoint_schedule.hpp"
#include "src/driver/plan.hpp"
#include "src/driver/recorder.hpp"
#include "src/driver/save_estimate.hpp"
#include "src/driver/shared_inputs.hpp"

namespace rookery {
namespace {

/// Returns what the user is told of a saved run that has nothing left to do, after the file's name.
std::string why_finished(const Result& result, const Config& config) {
    const std::string& reason = result.stop_reason;
    if (reason == "converged") return "has converged on every island, and is left as it is";
    if (reason == "settled")
        return "has settled, and is left as it is; give it a budget, such as stop.seconds, to go on";
    if (reason == "optimal") return "is proved optimal, and is left as it is";
    if (reason == "exhausted") return "has scored every point that there is, and is left as it is";
    const bool met_error = reason == "target" && !config.parameters.has("stop.target");
    const std::string rule = result.iterations >= config.stop.iteration_limit() ? "iterations"
                             : met_error                                        ? "error"
                                                                                : reason;
    return fmt::format("has met stop.{}, and is left as it is; ask for more, or set it to none, to go on",
                       rule);
}

/// Sets up a run in stages, with the cheapest checks first. After each stage, the ranks check that none has
/// failed.
class Run {
  public:
    Run(const RunContext& context, RunStart start) : context_(context), start_(std::move(start)) {}

    /// Claims the output file. This comes before a checkpoint is read, so that no other run can still be
    /// writing it.
    void claim_output(const Entries& entries, bool may_replace) {
        if (const auto limit = find_typed<double>(entries, "stop.job_seconds"))
            context_.watchdog().limit_job(*limit);
        context_.watchdog().enter(Watchdog::Phase::set_up);
        const std::string file = output_of(entries).value_or("");
        if (file != "none") hdf5::require_library();
        if (file != "none" && context_.ranks().is_root()) output_.emplace(file, may_replace);
        context_.check_all_ranks();
    }

    /// Returns the output's path if rank 0 finds a file there. Only rank 0 looks, so that the ranks cannot
    /// disagree.
    std::optional<std::string> existing_output() const {
        std::string path = output_ && std::filesystem::exists(output_->path()) ? output_->path() : "";
        context_.ranks().broadcast(path);
        return path.empty() ? std::nullopt : std::optional(path);
    }

    Result carry_out(const Entries& entries, Inputs inputs, const Checkpoint* checkpoint) {
        LoadedRun run(entries, std::move(inputs), context_, [&](const Config& loaded) {
            if (checkpoint == nullptr) return;
            checkpoint->require_same_run(loaded, false);
            const std::string notice = loaded.kind->resume_notice(checkpoint->file());
            if (!notice.empty()) context_.console().note("resume    " + notice);
        });
        Config& config = run.config;
        if (checkpoint != nullptr) {
            checkpoint->require_same_run(config, true);
            if (checkpoint->is_finished_under(config)) return leave_finished(*checkpoint, config);
            checkpoint->require_state_if_advanced();
        }
        if (Caller* caller = context_.caller()) caller->before_search(config, run.hardware);
        // This refuses too many ranks before any worker starts.
        possible_grids(config, context_.ranks().size());
        config.kind->start(config.problem, config.member_count(), run.hardware, context_.ranks(),
                           run.monitor);

        // A bad variable is refused now, and not after the islands have been seeded.
        std::optional<SaveAllowance> allowance;
        if (config.output.wanted) allowance.emplace(config, job_.seconds());
        Solver solver(config, run.hardware, {&context_.ranks(), &run.monitor, job_});
        run.monitor.follow(solver, checkpoint != nullptr ? checkpoint->result().solve_seconds : 0);
        Recorder recorder(run, context_, solver, output_ ? &*output_ : nullptr);
        const mpi::Grid grid = solver.resources().grid();
        context_.console().note(
            describe_plan(config, run.hardware, recorder.devices(), grid, solver.memory_bytes()));
        for (const std::string& warning : plan_warnings(config, run.hardware, grid))
            context_.console().warn(warning);
        return context_.attempt([&] {
            if (checkpoint != nullptr) config.kind->restore(checkpoint->file());
            if (config.parameters.has("output.evaluations")) start_.run_name = name_of_run(config);
            config.kind->open_logs(config.problem, start_, context_.ranks(), run.monitor);
            checkpoint != nullptr ? go_on_from(*checkpoint, config, solver, recorder.trace())
                                  : solver.start();
            if (allowance && !solver.seeding().was_cut_short)
                tell_of_saves(*allowance, size_of_save(config, solver));
            return run_to_end(config, solver, recorder);
        });
    }

  private:
    void tell_of_saves(const SaveAllowance& allowance, SaveSize size) const {
        context_.console().note(allowance.describe(size));
        if (const auto warning = allowance.warning(size)) context_.console().warn(*warning);
    }

    Result leave_finished(const Checkpoint& checkpoint, const Config& config) {
        Result result = checkpoint.reported_result();
        result.reached_target = config.stop.target_is_reached_by(best_score_of(result, config.problem));
        const std::filesystem::path& saved = checkpoint.file().path();
        context_.console().note(saved.string() + " " + why_finished(result, config));
        std::error_code absent;
        if (output_ && !std::filesystem::equivalent(saved, output_->path(), absent)) {
            std::filesystem::copy_file(saved, output_->fresh_draft());
            output_->publish();
            result.output = output_->path();
        }
        context_.check_all_ranks();
        context_.ranks().broadcast(result.output);
        return result;
    }

    void go_on_from(const Checkpoint& checkpoint, const Config& config, Solver& solver, Trace& trace) const {
        const Result& saved = checkpoint.result();
        const bool has_state = checkpoint.file().has_state();
        if (has_state) trace.restore(checkpoint.file());
        solver.start(
            checkpoint.earlier_start(config, solver.resources().setup().coordinates, context_.ranks()));
        if (!has_state) return;
        if (solver.report().iteration != saved.iterations || saved.iterations < 0)
            checkpoint.file().refuse("its state is not of the iteration that it names");
        context_.console().note(fmt::format("resume    from iteration {}", saved.iterations));
        if (Caller* caller = context_.caller()) caller->after_resuming(solver, config);
        if (saved.backend == solver.resources().hardware().backend_name()) return;
        context_.console().warn(
            fmt::format("the run was saved by the {} back end, so from here its bits may differ "
                        "from an unbroken run's",
                        saved.backend));
    }

    /// Steps the solver, and pauses it wherever a frame of the trace or a checkpoint is due.
    Result run_to_end(const Config& config, Solver& solver, Recorder& recorder) const {
        CheckpointSchedule checkpoints(config, context_.ranks(), solver, recorder, job_);
        Trace& trace = recorder.trace();
        Caller* const caller = context_.caller();
        Index iteration = solver.report().iteration;
        if (!solver.seeding().was_cut_short) trace.record_if_due(iteration);
        while (!solver.stop_reason()) {
            const Stopwatch step;
            solver.step(trace.next_frame_after(iteration) - iteration);
            trace.record_if_due(iteration = solver.report().iteration);
            if (caller != nullptr) caller->after_step(solver);
            if (!solver.stop_reason()) checkpoints.after_step(step.seconds());
        }
        Result result = recorder.finish();
        if (caller != nullptr) caller->after_search(solver, config, result);
        return result;
    }

    Stopwatch job_;
    const RunContext& context_;
    RunStart start_;
    std::optional<OutputFile> output_;  ///< Only rank 0 has it.
};

}  // namespace

Result solve(const Request& request, const RunContext& context) {
    return solve(gather_entries_together(request, context.ranks()), request, context);
}

void check_resume_flag(const Request& request, const Entries& entries) {
    if (!request.resume) return;
    if (output_of(entries).value_or("none") == "none")
        throw InputError("--resume needs output.file, the file to go on from or to start");
    if (request.overwrite) throw InputError("--resume cannot go with --overwrite; leave one out");
}

Result solve(const Entries& entries, const Request& request, const RunContext& context, Inputs inputs) {
    Run run(context, {.goes_on = request.resume, .may_replace = request.overwrite});
    check_resume_flag(request, entries);
    run.claim_output(entries, request.overwrite || request.resume);
    const auto saved = request.resume ? run.existing_output() : std::nullopt;
    if (!saved) return run.carry_out(entries, std::move(inputs), nullptr);
    const Checkpoint checkpoint(*saved);
    return run.carry_out(checkpoint.with_former_defaults(entries), std::move(inputs), &checkpoint);
}

Result resume(const std::filesystem::path& saved, const Request& request, const RunContext& context,
              const CallerInputs* from_caller) {
    Run run(context, {.goes_on = true});
    RunFile::require_readable(saved);
    Entries output = gather_entries("", request.overrides);
    const auto [entry, in_place] =
        output.try_emplace("output.file", Entry{Value(std::filesystem::absolute(saved)), "", ""});
    std::error_code unknown;
    run.claim_output(output, request.overwrite || in_place ||
                                 std::filesystem::equivalent(saved, *output_of(output), unknown));

    const Checkpoint checkpoint(saved);
    auto [entries, inputs] = checkpoint.continued_with(request.overrides);
    inputs.from_caller = from_caller;
    entries["output.file"] = entry->second;
    return run.carry_out(entries, std::move(inputs), &checkpoint);
}

}  // namespace rookery
