#include "src/solver/epoch_loop.hpp"

#include "kernels/core/assert.hpp"
#include "src/solver/scoring_cutoff.hpp"

namespace rookery {

EpochLoop::EpochLoop(const LoopContext& context, Index most_bytes)
    : status(context),
      incumbent(make_incumbent(context, status.progress)),
      history(context.specification.islands.interval, context.specification.targets),
      migration(make_epoch_migration(context, *incumbent)),
      context_(context),
      most_bytes_(most_bytes) {}

void EpochLoop::seed() {
    status.restart_clock();
    seeding_ = seed_islands(context_, status, [this] { return report(); });
    status.stop_inputs.was_cut_short = seeding_.was_cut_short;
    announce();
    note_pace(status.hear(true));
    if (BatchObjective* batch = context_.batch_objective(); batch != nullptr && seeding_.was_cut_short) {
        // The objective keeps the answers of an unfinished iteration, and accounts for them.
        status.progress.evaluations = status.progress.failed_evaluations = 0;
    } else if (batch != nullptr) {
        batch->end_iteration();
    }
    close_epoch(0);
}

void EpochLoop::refresh() {
    status.restart_clock();
    hear();
    status.exchange();
    migration->settle();
}

std::optional<std::string_view> EpochLoop::stop_reason() const {
    const Specification& specification = context_.specification;
    const Index now = status.progress.iteration;
    StopInputs inputs = status.stop_inputs;
    BestScore record = incumbent->record;
    // The rules judge the epoch before even if this one has been heard of, since that is a matter of timing.
    if (specification.runs_ahead() && inputs.at_epoch_end) {
        inputs.record_age = least(now, specification.islands.interval);
        const RecentEpochs::Outcome& judged = recent_epochs.at(now - inputs.record_age);
        record = judged.record;
        inputs.converged = judged.converged != 0;
    }
    const Index then = now - inputs.record_age;
    inputs.exhausted = context_.batch_objective() != nullptr && context_.batch_objective()->is_exhausted();
    inputs.has_settled |= incumbent->has_settled(now);
    // The history serves the tolerance, so that the saved state does not depend on a rule for stopping.
    const StopRules& rules = specification.stop;
    if (rules.tolerance > 0 && rules.stall) inputs.earlier_best = history.best_by(then - *rules.stall, now);
    return reason_to_stop(rules, status.progress, record, inputs);
}

ProgressReport EpochLoop::report() const {
    const Score<double> best = incumbent->best_score(status.leader());
    const double seconds = status.seconds_now();
    return {status.progress.iteration,
            status.progress.evaluations,
            context_.specification.problem.signed_value(best.value),
            best.feasible(),
            seconds,
            fraction_spent(context_.specification.stop, status.progress, seconds)};
}

std::vector<History::Row> EpochLoop::history_until_now(Score<double> best) const {
    const Progress& progress = status.progress;
    std::vector<History::Row> rows = history.rows();
    if (rows.back().iteration != progress.iteration)
        rows.push_back({progress.iteration, progress.evaluations, best, progress.seconds});
    return rows;
}

void EpochLoop::launch(Index limit) {
    ROOKERY_ASSERT(limit >= 1 && !stop_reason());
    const Specification& specification = context_.specification;
    const Index interval = specification.islands.interval;
    Progress& progress = status.progress;
    BatchObjective* batch = context_.batch_objective();
    const Index iterations = std::min({wanted_iterations(), limit, interval - progress.iteration % interval,
                                       iterations_allowed(specification.stop, progress, status.stop_inputs)});
    status.restart_clock();
    if (!advance(iterations)) return;
    if (batch != nullptr) batch->end_iteration();
    progress.iteration += iterations;
    has_advanced_ = true;
    announce();
    unheard_ = {progress.iteration, iterations, status.stop_inputs.at_epoch_end};
    if (!may_run_ahead()) hear();
}

void EpochLoop::announce() {
    const Index iteration = status.progress.iteration;
    const bool closes_epoch = context_.specification.islands.ends_epoch(iteration);
    const RankStatus own = status.measure(closes_epoch);
    hear();
    // Migrants leave first. So a rank that is heard of has sent its own, and no rank waits for them in vain.
    if (closes_epoch) migration->before_announcing(own.leader, iteration);
    status.announce(own);
    status.charge_communication();
}

void EpochLoop::hear() {
    if (!unheard_) return;
    const Launch launch = *std::exchange(unheard_, std::nullopt);
    const double seconds = status.hear(launch.closes_epoch);
    const auto count = static_cast<double>(launch.iterations);
    sizer_.observe(launch.iterations,
                   std::max(seconds, count * uneven_seconds(status.stop_inputs.iteration_evaluations)));
    note_pace(seconds / count);
    knows_pace_ = true;
    if (launch.closes_epoch) close_epoch(launch.last_iteration);
}

double EpochLoop::mean_seconds(Index evaluations) const {
    return status.progress.seconds * static_cast<double>(evaluations) /
           static_cast<double>(greatest<Index>(status.progress.evaluations, 1));
}

double EpochLoop::uneven_seconds(Index evaluations) const {
    const auto is_uneven = [](const IslandGroup& group) { return group.algorithm->has_uneven_iterations; };
    return std::ranges::any_of(context_.specification.groups, is_uneven) ? mean_seconds(evaluations) : 0;
}

// Every rank gives the same answer, and the answer changes only when they wait. They wait if the run may be
// about to end, so that budgets are met exactly, and after slow iterations, so that a signal is served soon.
bool EpochLoop::may_run_ahead() const {
    const Specification& specification = context_.specification;
    if (!specification.runs_ahead() || !knows_pace_ ||
        status.stop_inputs.iteration_seconds > LaunchSizer::aim_seconds)
        return false;
    const Index iterations = unheard_->iterations + least(sizer_.next(), specification.islands.interval);
    return budgets_are_ample(specification.stop, status.progress, status.stop_inputs, iterations,
                             specification.first_evaluations()) &&
           !stop_reason();
}

// Islands that share a batch objective wait for each other only at the end of a launch.
Index EpochLoop::wanted_iterations() const {
    const BatchObjective* batch = context_.batch_objective();
    if (batch == nullptr) return sizer_.next();
    const Specification& specification = context_.specification;
    if (specification.island_count() == 1) return 1;
    return greatest<Index>(divide_up(batch->points_between_waits(), specification.member_count()), 1);
}

// A batch can be cut short at any moment and loses nothing by it, so it is begun however long it may take.
void EpochLoop::note_pace(double iteration_seconds) {
    if (context_.batch_objective() == nullptr) status.stop_inputs.iteration_seconds = iteration_seconds;
}

bool EpochLoop::advance(Index iterations) {
    const RankResources& resources = context_.resources;
    const bool restarts = status.has_stale_islands();
    if (const auto group = status.lone_group()) resources.islands().give_turn_to(*group);
    const auto run = [&] {
        context_.observer.before_scoring(report());
        // An epoch's restarts wait until here, so that a run that ends first is not charged for them.
        if (restarts) restart_stale_islands();
        const ProfilerRange range(resources.backend(), "advance");
        move_islands({status.progress.iteration + 1, iterations});
    };
    if (!may_undo(iterations)) {
        run();
        return true;
    }
    const StateCopy state(resources, restarts);
    Progress before = status.progress;
    std::optional<ScoringCutoff> cutoff(std::in_place, resources.backend(),
                                        [this] { return status.must_stop(); });
    run();
    if (!context_.ranks.any(cutoff->has_cut() || context_.observer.has_given_up())) return true;
    cutoff.reset();
    undo(state, std::move(before));
    return false;
}

// A collective takes several steps, and MPI may take the next only when it is called. So the CPU looks in on
// the collectives during a launch. A GPU is given a whole launch at once.
void EpochLoop::move_islands(Range iterations) {
    constexpr Index most_parts = 8;
    Archipelago& islands = context_.resources.islands();
    if (context_.specification.islands.lag == 0 || context_.resources.grid().rank_groups == 1 ||
        context_.resources.hardware().kind != BackendKind::cpu)
        return islands.advance(iterations);
    const Index parts = least(iterations.count, most_parts);
    for (Index part = 0; part < parts; ++part) {
        const Range share = even_share(iterations.count, parts, part);
        islands.advance({iterations.first + share.first, share.count});
        migration->poll();
        status.poll();
    }
}

// An iteration can be cut short only if the state is copied first. That is done where the iteration may be
// long, and the copy is cheap beside it. Elsewhere, saving takes about as long as the iteration does.
bool EpochLoop::may_undo(Index iterations) const {
    constexpr double trifling_bytes = 1 << 26;
    constexpr double bytes_for_each_second = 1e8;
    if (context_.batch_objective() != nullptr) return true;
    const Hardware& hardware = context_.resources.hardware();
    if (iterations > 1 || hardware.kind != BackendKind::cpu || 2 * most_bytes_ > hardware.memory_bytes)
        return false;
    const StopInputs& inputs = status.stop_inputs;
    const auto bytes = static_cast<double>(most_bytes_);
    if (!has_advanced_)
        return bytes <
               std::max(trifling_bytes, mean_seconds(inputs.iteration_evaluations) * bytes_for_each_second);
    const double seconds = std::max(inputs.iteration_seconds, uneven_seconds(inputs.next_evaluations));
    return seconds > RunStatus::grace_seconds && bytes < seconds * bytes_for_each_second;
}

// What has been scored still counts toward the result, but the islands go back onto the run's course.
void EpochLoop::undo(const StateCopy& state, Progress before) {
    status.stop_inputs.was_cut_short = true;
    status.exchange();
    incumbent->keep_unfinished(status.leader());
    state.restore();
    before.seconds = status.progress.seconds;
    status.progress = std::move(before);
    status.exchange();
}

void EpochLoop::restart_stale_islands() {
    const ProfilerRange range(context_.resources.backend(), "restart");
    Progress& progress = status.progress;
    std::vector<Byte> chosen;
    for (std::size_t island = 0; island < progress.islands.size(); ++island) {
        chosen.push_back(status.is_stale(island) ? 1 : 0);
        if (chosen.back() != 0) progress.islands[island] = {.last_gain = progress.iteration};
    }
    context_.resources.islands().seed(progress.iteration, chosen);
}

void EpochLoop::close_epoch(Index iteration) {
    const ProfilerRange range(context_.resources.backend(), "migrate");
    const Progress& progress = status.progress;
    migration->after_hearing(status.leader(), iteration);
    history.record({iteration, progress.evaluations, incumbent->epoch_score(), progress.seconds});
    recent_epochs.add({iteration, incumbent->record, status.stop_inputs.converged ? 1 : 0});
    status.charge_communication();
}

}  // namespace rookery
