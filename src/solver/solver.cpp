#include "src/solver/solver.hpp"

#include <cmath>

#include "src/solver/snapshot.hpp"

namespace rookery {
namespace {

mpi::Grid checked_grid(const Specification& specification, const Hardware& hardware, int ranks) {
    specification.check();
    if (specification.problem.has_batch_objective() && hardware.kind != BackendKind::cpu)
        throw KeyError("compute.backend", "a batch objective runs on the CPU; set compute.backend = cpu");
    if (specification.problem.objective.traits.form == Form::gpu_batch && hardware.kind != BackendKind::cuda)
        throw KeyError("compute.backend", "this objective runs on a GPU; set compute.backend = cuda");
    return choose_grid(specification, hardware, ranks);
}

Index checked_memory(const LoopContext& context) {
    const Index bytes = context.resources.memory_bytes();
    if (const auto shortage = memory_shortage(context.specification, context.resources.hardware(),
                                              context.resources.grid(), bytes))
        throw InputError(*shortage);
    context.ranks.check_all_ranks();
    return std::ranges::max(context.ranks.allgather(bytes));
}

}  // namespace

Solver::Solver(const Specification& specification, const Hardware& hardware, const SolverOptions& options)
    : resources_(specification, hardware, checked_grid(specification, hardware, options.ranks->size()),
                 options.ranks->rank()),
      context_{specification, *options.ranks, resources_,
               options.observer != nullptr ? *options.observer : no_observer_, options.job_clock},
      memory_bytes_(checked_memory(context_)),
      loop_(context_, memory_bytes_) {}

void Solver::start(const std::optional<EarlierStart>& earlier) {
    if (std::exchange(has_started_, true)) throw std::logic_error("a solver is started only once");
    resources_.start(context_.ranks);
    const bool has_state = earlier && earlier->read_state;
    if (earlier) loop_.status.progress.seconds = earlier->seconds;
    if (has_state) {
        loop_.history = earlier->read_state(SnapshotViews(context_, loop_).state());
        loop_.refresh();
    }
    // The earlier start may have been cut short within an iteration, of which its state knows nothing.
    if (earlier && loop_.incumbent->may_gain_from(earlier->best, loop_.status.leader()))
        loop_.incumbent->offer_unfinished({earlier->best, 0, earlier->read_best_position(), earlier->front});
    context_.ranks.check_all_ranks();
    setup_seconds_ = context_.job_clock.seconds();
    if (!has_state) loop_.seed();
    stop_reason_ = loop_.stop_reason();
}

bool Solver::step(Index limit) {
    if (!has_started_) start();
    // Taking a result since the last step may have brought word of a cancellation.
    if (!stop_reason_) stop_reason_ = loop_.stop_reason();
    if (stop_reason_) return false;
    best_.reset();
    loop_.launch(greatest<Index>(limit, 1));
    context_.observer.after_step(report());
    stop_reason_ = loop_.stop_reason();
    return !stop_reason_;
}

void Solver::heed_cancellation() {
    loop_.refresh();
    if (!stop_reason_) stop_reason_ = loop_.stop_reason();
}

const BestPoint& Solver::best() {
    if (!has_started_) start();
    if (best_) return *best_;
    loop_.refresh();  // Migration may have changed the islands' bests since they last reported.
    return best_.emplace(loop_.incumbent->best(loop_.status.leader()));
}

Result Solver::result() {
    const Specification& specification = context_.specification;
    const Problem& problem = specification.problem;
    const mpi::Communicator& ranks = context_.ranks;
    const auto slowest = [&](double seconds) { return std::ranges::max(ranks.allgather(seconds)); };
    const Score<double> score = best().score;
    const RunStatus& status = loop_.status;
    const BestScore& record = loop_.incumbent->record;

    Result result;
    result.best_value = problem.signed_value(score.value);
    result.violation = score.violation;
    result.feasible = score.feasible();
    result.dimensions = problem.dimensions;
    result.front = best().front;
    if (has_best_position(result)) result.best_position = best_position();
    result.names = problem.names;
    result.reached_target = specification.stop.target_is_reached_by(score);
    if (problem.optimum && result.feasible) result.error = std::abs(result.best_value - *problem.optimum);

    result.iterations = status.progress.iteration;
    result.found_by_iteration = better(score, record.best) ? result.iterations : record.last_gain;
    result.evaluations = status.progress.evaluations;
    const std::vector<Index> hits =
        loop_.history.evaluations_to_targets({result.iterations, result.evaluations, score, 0});
    result.target_evaluations.assign(hits.begin(), hits.end());
    result.failed_evaluations = status.progress.failed_evaluations;
    result.gradient_evaluations = status.progress.gradient_evaluations;
    if (const std::size_t leading = specification.locate(status.leader().index).first; status.schedule)
        result.found_by = specification.groups[status.schedule->finder_of(score, leading)].algorithm->name;
    for (const std::string& found : ranks.allgather(resources_.islands().structure())) {
        if (!found.empty()) result.structure = found;
    }
    result.full_evaluations = status.full_evaluations();
    result.partial_evaluations = status.progress.partial_evaluations;
    const Traffic traffic = ranks.allgather(resources_.traffic()).front();
    result.collectives = traffic.collectives;
    result.collective_bytes = traffic.bytes;

    result.solve_seconds = status.progress.seconds;
    result.timing = {slowest(setup_seconds_), slowest(status.compute_seconds()),
                     slowest(status.communication_seconds())};
    result.stage_seconds = resources_.islands().stage_seconds();
    // Every rank has been through the same stages.
    for (auto& [stage, seconds] : result.stage_seconds) seconds = slowest(seconds);

    result.stop_reason = stop_reason().value_or("running");
    result.status = status_of_run(result.stop_reason, result.feasible);
    result.seed = specification.seed;
    result.backend = resources_.hardware().backend_name();
    result.ranks = ranks.size();
    result.memory_bytes = memory_bytes_;
    return result;
}

std::vector<DistributedArray> Solver::snapshot(bool with_state) {
    const SnapshotViews views(context_, loop_);
    std::vector<DistributedArray> arrays = views.results(best());
    best_.reset();
    if (with_state && !seeding().was_cut_short) std::ranges::move(views.state(), std::back_inserter(arrays));
    return arrays;
}

}  // namespace rookery
