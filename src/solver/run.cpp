#include "src/solver/run.hpp"

#include <algorithm>
#include <cmath>

#include "src/solver/saved_arrays.hpp"
#include "src/store/run_file.hpp"

namespace rookery {
namespace {

/// Sets a run up in its constructor, cheapest checks first, with the ranks in agreement after each stage.
class Run {
  public:
    Run(const Request& request, const Crew& crew)
        : crew_(crew),
          config_(resolve(gather_entries(request.config_file, request.overrides))),
          grid_(choose_grid(config_, crew.ranks().size())) {
        if (config_.output.wanted && crew.ranks().is_root())
            output_.emplace(config_.output.file, request.overwrite);
        crew.confirm();

        hardware_ = claim_hardware(config_.compute, crew);
        Engine& engine = engine_.emplace(config_, hardware_, grid_, crew.ranks().rank());
        if (const auto shortage = memory_shortage(config_, hardware_, engine.memory_bytes()))
            throw InputError(*shortage);
        crew.confirm();

        devices_ = describe_job(hardware_, crew.ranks());
        memory_bytes_ = std::ranges::max(crew.ranks().gather_all(engine.memory_bytes()));
        crew.console().note(describe_plan(config_, hardware_, devices_, grid_, memory_bytes_));
        if (hardware_.gpus_are_shared) {
            crew.console().warn(
                "ranks share a GPU, so they take turns on it and talk over MPI, not NCCL; one rank "
                "for each GPU is faster");
        }
        engine.start(crew);
        setup_seconds_ = job_.seconds();
    }

    Result to_the_end() {
        EpochLoop loop(config_, crew_, *engine_, job_);
        loop.begin();
        const double period = config_.output.wanted ? config_.output.checkpoint_seconds : HUGE_VAL;
        double next_checkpoint = loop.job_seconds() + period;
        while (true) {
            const auto reason = loop.run(next_checkpoint);
            const Result result = report(loop, reason.value_or("running"));
            if (reason) return result;
            next_checkpoint = crew_.ranks().gather_all(job_.seconds()).front() + period;
        }
    }

  private:
    /// The result so far, saved if there is an output.
    Result report(EpochLoop& loop, std::string_view reason) {
        const EpochLoop::Best best = loop.best();
        const SavedArrays arrays(config_, crew_.ranks(), *engine_);
        Result result = summarise(loop, best.score, reason);
        if (result.dimensions <= Result::most_coordinates)
            result.best_position = arrays.position(best.parcel);
        if (config_.output.wanted) {
            const Stopwatch saving;
            Snapshot snapshot{result, config_.lasting_toml(), describe_build(), devices_,
                              arrays.results(loop, best)};
            const bool goes_on = reason == "running" || result.status == Status::interrupted;
            if (goes_on || config_.output.state) {
                std::ranges::move(arrays.state(loop.progress()), std::back_inserter(snapshot.arrays));
            }
            save(snapshot, result);
            checkpoint_seconds_ += saving.seconds();
            result.timing = slowest_timing(loop);
        }
        crew_.console().clear_bar();
        return result;
    }

    void save(const Snapshot& snapshot, Result& result) {
        if (const auto failure = write_run(snapshot, crew_.ranks(), output_ ? &*output_ : nullptr)) {
            crew_.console().warn(*failure + "; any earlier file stays as it was");
            result.status = Status::failure;
            return;
        }
        if (output_) result.output = output_->path();
        crew_.ranks().broadcast(result.output);
    }

    Result summarise(const EpochLoop& loop, Score<double> best, std::string_view reason) const {
        const Problem& problem = config_.problem;
        Result result;
        result.best_value = problem.signed_value(best.value);
        result.violation = best.violation;
        result.feasible = best.feasible();
        if (problem.optimum && result.feasible) result.error = std::abs(result.best_value - *problem.optimum);
        result.dimensions = problem.dimensions;
        result.iterations = loop.progress().iteration;
        result.evaluations = loop.progress().evaluations;
        result.solve_seconds = loop.progress().seconds;
        result.timing = slowest_timing(loop);
        result.stop_reason = reason;
        result.seed = config_.seed;
        result.backend = hardware_.backend_name();
        result.ranks = grid_.ranks();
        result.memory_bytes = memory_bytes_;
        result.status = status_of(result);
        return result;
    }

    Timing slowest_timing(const EpochLoop& loop) const {
        Timing slowest;
        for (const Timing& rank :
             crew_.ranks().gather_all(Timing{setup_seconds_, loop.compute_seconds(),
                                             loop.communication_seconds(), checkpoint_seconds_})) {
            for (const auto part :
                 {&Timing::setup, &Timing::compute, &Timing::communication, &Timing::checkpoint}) {
                slowest.*part = std::max(slowest.*part, rank.*part);
            }
        }
        return slowest;
    }

    Stopwatch job_;
    const Crew& crew_;
    Config config_;
    mpi::Grid grid_;
    std::optional<OutputFile> output_;  ///< On rank 0.
    Hardware hardware_;
    std::optional<Engine> engine_;
    std::string devices_;
    Index memory_bytes_ = 0;
    double setup_seconds_ = 0;
    double checkpoint_seconds_ = 0;
};

}  // namespace

Result solve(const Request& request, const Crew& crew) { return Run(request, crew).to_the_end(); }

DryRun dry_run(const Request& request, int ranks) {
    const Config config = resolve(gather_entries(request.config_file, request.overrides));
    const mpi::Grid grid = choose_grid(config, ranks);
    const Hardware hardware = assume_hardware(config.compute);
    const Index bytes = Engine(config, hardware, grid, 0).memory_bytes();
    return {to_toml(config.parameters),
            describe_plan(config, hardware, hardware.description(), grid, bytes),
            hardware.backend_name(),
            grid.groups,
            grid.slices,
            bytes,
            memory_shortage(config, hardware, bytes)};
}

}  // namespace rookery
