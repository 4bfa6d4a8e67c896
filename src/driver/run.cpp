#include "src/driver/run.hpp"

#include <fmt/format.h>

#include <cmath>

#include "src/config/keys.hpp"
#include "src/config/value_parser.hpp"
#include "src/driver/checkpoint.hpp"
#include "src/driver/recorder.hpp"

namespace rookery {
namespace {

/// Sets a run up in stages, cheapest checks first, with the ranks in agreement after each.
class Run {
  public:
    explicit Run(const RunContext& context) : context_(context) {}

    /// Claims the output. It comes before a checkpoint is read, so that no other run is still writing that.
    void claim(const Entries& entries, bool may_replace) {
        if (const auto limit = entries.find("stop.job_seconds"); limit != entries.end())
            context_.watchdog().limit_job(
                std::get<double>(typed(*find_key(shared_keys(), limit->first), limit->second)));
        context_.watchdog().enter(Watchdog::Stage::set_up);
        const std::string file = output_of(entries).value_or("");
        if (file != "none" && context_.ranks().is_root()) output_.emplace(file, may_replace);
        context_.check_all_ranks();
    }

    /// Rank 0's view, so that the ranks cannot differ.
    std::optional<std::string> existing_output() const {
        std::string path = output_ && std::filesystem::exists(output_->path()) ? output_->path() : "";
        context_.ranks().broadcast(path);
        return path.empty() ? std::nullopt : std::optional(path);
    }

    Result carry_out(const Entries& entries, Inputs inputs, const Checkpoint* checkpoint) {
        LoadedRun prepared(entries, std::move(inputs), context_, [&](const Config& loaded) {
            if (checkpoint != nullptr) announce(*checkpoint, loaded);
        });
        const Config& config = prepared.config;
        if (checkpoint != nullptr) {
            checkpoint->require_same_run(config, true);
            if (checkpoint->is_finished_under(config)) return leave_finished(*checkpoint, config);
        }
        const bool goes_on = checkpoint != nullptr && checkpoint->can_go_on();
        const mpi::Grid grid = choose_grid(config, prepared.hardware, context_.ranks().size());
        context_.check_all_ranks();
        prepared.start_host_objective(context_);

        RankResources resources(config, prepared.hardware, grid, context_.ranks().rank());
        if (const auto shortage = memory_shortage(config, prepared.hardware, resources.memory_bytes()))
            throw InputError(*shortage);
        context_.check_all_ranks();
        Recorder recorder(prepared, context_, resources, output_ ? &*output_ : nullptr);
        context_.console().note(
            describe_plan(config, prepared.hardware, recorder.devices(), grid, recorder.memory_bytes()));
        for (const std::string& doubt : doubts_about(config, prepared.hardware, grid))
            context_.console().warn(doubt);
        return context_.attempt([&] {
            resources.start(context_);
            EpochLoop loop(config, context_, resources, prepared.dealer.get(), job_);
            if (goes_on) recorder.trace().restore(checkpoint->file());
            if (goes_on) loop.resume(restore(*checkpoint, prepared, resources, loop.progress()));
            if (checkpoint != nullptr) take_over_unfinished_work(*checkpoint, prepared, resources, loop);
            context_.watchdog().enter(Watchdog::Stage::unwatched);
            recorder.set_up_took(job_.seconds());
            if (!goes_on) loop.begin();
            return to_the_end(config, loop, recorder);
        });
    }

  private:
    void announce(const Checkpoint& checkpoint, const Config& loaded) const {
        checkpoint.require_same_run(loaded, false);
        const Parameters& keys = loaded.parameters;
        const std::string file = checkpoint.file().path();
        if (keys.has("problem.source"))
            context_.console().note("resume    compiling and running the objective saved in " + file);
        if (keys.has("problem.library")) {
            context_.console().note(
                fmt::format("resume    loading {}, whose hash is the one saved", loaded.host.library));
        }
    }

    Result leave_finished(const Checkpoint& checkpoint, const Config& config) {
        Result result = checkpoint.reported_result();
        result.reached_target = config.stop.target_is_reached_by(
            Score<double>::of(result.violation, config.problem.signed_value(result.best_value)));
        const std::filesystem::path& saved = checkpoint.file().path();
        const std::string rule =
            result.iterations >= config.stop.iterations ? "iterations" : result.stop_reason;
        context_.console().note(
            result.stop_reason == "converged"
                ? saved.string() + " has converged on every island, and is left as it is"
                : fmt::format(
                      "{} has met stop.{}, and is left as it is; raise that, or set it to none, to go on",
                      saved.string(), rule));
        std::error_code absent;
        if (output_ && !std::filesystem::equivalent(saved, output_->path(), absent)) {
            std::filesystem::copy_file(saved, output_->draft(),
                                       std::filesystem::copy_options::overwrite_existing);
            output_->publish();
            result.output = output_->path();
        }
        context_.check_all_ranks();
        context_.ranks().broadcast(result.output);
        return result;
    }

    Progress restore(const Checkpoint& checkpoint, const LoadedRun& prepared, const RankResources& resources,
                     Progress progress) const {
        const Result& saved = checkpoint.result();
        for (const DistributedArray& array :
             SavedArrays(prepared.config, context_.ranks(), resources).state(progress)) {
            checkpoint.file().read(array);
        }
        if (progress.iteration != saved.iterations || progress.iteration < 0) {
            checkpoint.file().refuse("its state is not of the iteration that it names");
        }
        progress.history = checkpoint.history(prepared.config);
        progress.seconds = saved.solve_seconds;
        context_.check_all_ranks();
        context_.console().note(fmt::format("resume    from iteration {}", progress.iteration));
        if (saved.backend != prepared.hardware.backend_name()) {
            context_.console().warn(
                fmt::format("the run was saved by the {} back end, so from here its bits may differ "
                            "from an unbroken run's",
                            saved.backend));
        }
        return progress;
    }

    /// The saved run may have been cut short within an iteration, of which its state knows nothing.
    void take_over_unfinished_work(const Checkpoint& checkpoint, const LoadedRun& prepared,
                                   const RankResources& resources, EpochLoop& loop) const {
        const Result& saved = checkpoint.result();
        const Problem& problem = prepared.config.problem;
        if (!loop.has_state()) loop.add_earlier_seconds(saved.solve_seconds);
        if (prepared.dealer)
            prepared.dealer->log().restore(checkpoint.answers(prepared.dealer->log().table().columns));
        loop.offer(Score<double>::of(saved.violation, problem.signed_value(saved.best_value)), [&] {
            return checkpoint.best_position(problem.dimensions, resources.setup().coordinates);
        });
        context_.check_all_ranks();
    }

    Result to_the_end(const Config& config, EpochLoop& loop, Recorder& recorder) const {
        const double period = config.output.wanted ? config.output.checkpoint_seconds : HUGE_VAL;
        double next_checkpoint = loop.job_seconds() + period;
        while (true) {
            Trace& trace = recorder.trace();
            if (loop.has_state()) trace.offer(loop.progress().iteration);
            const auto reason = loop.run(next_checkpoint, trace.next_frame_after(loop.progress().iteration));
            context_.watchdog().enter(Watchdog::Stage::unwatched);
            if (reason) return recorder.report(loop, *reason);
            if (loop.job_seconds() < next_checkpoint) continue;
            recorder.report(loop, "running");
            next_checkpoint = context_.ranks().allgather(job_.seconds()).front() + period;
        }
    }

    Stopwatch job_;
    const RunContext& context_;
    std::optional<OutputFile> output_;  ///< On rank 0.
};

}  // namespace

Result solve(const Request& request, const RunContext& context) {
    return solve(gather_entries(request.config_file, request.overrides), request, context);
}

Result solve(const Entries& entries, const Request& request, const RunContext& context) {
    Run run(context);
    if (request.resume && (request.overwrite || output_of(entries).value_or("none") == "none")) {
        throw InputError(
            "--resume needs output.file, the file to go on from or to start, and cannot go with --overwrite");
    }
    run.claim(entries, request.overwrite || request.resume);
    const auto saved = request.resume ? run.existing_output() : std::nullopt;
    if (!saved) return run.carry_out(entries, {}, nullptr);
    const Checkpoint checkpoint(*saved);
    return run.carry_out(checkpoint.with_former_defaults(entries), {}, &checkpoint);
}

Result resume(const std::filesystem::path& saved, const Request& request, const RunContext& context) {
    Run run(context);
    RunFile::require_readable(saved);
    Entries output = gather_entries("", request.overrides);
    const auto [entry, in_place] =
        output.try_emplace("output.file", Entry{Value(std::filesystem::absolute(saved)), "", ""});
    std::error_code unknown;
    run.claim(output, request.overwrite || in_place ||
                          std::filesystem::equivalent(saved, *output_of(output), unknown));

    const Checkpoint checkpoint(saved);
    auto [entries, inputs] = checkpoint.continued_with(request.overrides);
    entries["output.file"] = entry->second;
    return run.carry_out(entries, std::move(inputs), &checkpoint);
}

}  // namespace rookery
