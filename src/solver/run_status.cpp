#include "src/solver/run_status.hpp"

#include <cmath>

namespace rookery {

RunStatus::RunStatus(const LoopContext& context) : context_(context) {
    progress.islands.resize(static_cast<std::size_t>(context.resources.setup().islands.count));
    stop_inputs.iteration_evaluations =
        context.specification.island_count() * context.resources.islands().evaluations_per_iteration();
    if (context.specification.turns) schedule.emplace(context.specification);
    compute_seconds_ = context.specification.presolve_seconds;
}

bool RunStatus::must_stop() const {
    if (context_.observer.has_given_up()) return true;
    if (clock_.seconds() <= grace_seconds) return false;
    return context_.is_cancelled() || is_past_job(context_.job_clock.seconds()) ||
           seconds_now() > context_.specification.stop.seconds.value_or(HUGE_VAL) + grace_seconds;
}

bool RunStatus::is_past_job(double job_seconds) const {
    return job_seconds > context_.specification.stop.job_seconds.value_or(HUGE_VAL) + grace_seconds;
}

bool RunStatus::is_stale(std::size_t island) const {
    if (!stop_inputs.at_epoch_end) return false;
    const Index patience =
        context_.specification.group_of(context_.resources.setup().islands.first + static_cast<Index>(island))
            .restart;
    const Index idle = progress.iteration - progress.islands[island].last_gain;
    return patience > 0 && (idle >= patience || island_reports()[island].converged);
}

Index RunStatus::full_evaluations() const {
    return progress.evaluations - progress.terms / context_.specification.problem.term_count();
}

RankStatus RunStatus::measure(bool closes_epoch) {
    const RankResources& resources = context_.resources;
    const ProfilerRange range(resources.backend(), "exchange status");
    stop_inputs.at_epoch_end = context_.specification.islands.ends_epoch(progress.iteration);
    const ArchipelagoStatus before = std::exchange(reported_, resources.islands().status());
    const double launch_seconds = clock_.lap();
    const double slice_seconds = resources.slice_seconds();
    const double in_collectives = slice_seconds - std::exchange(reported_slice_seconds_, slice_seconds);
    compute_seconds_ += launch_seconds - in_collectives;
    communication_seconds_ += in_collectives;

    const std::span<const IslandReport> reports = island_reports();
    const Index first = resources.setup().islands.first;
    Index restart_evaluations = 0;
    Index agreeing_islands = 0;
    bool converged = true;
    bool turn_has_converged = true;
    for (std::size_t k = 0; k < reports.size(); ++k) {
        const Index island = first + static_cast<Index>(k);
        const std::size_t group_number = context_.specification.locate(island).first;
        const IslandGroup& group = context_.specification.groups[group_number];
        const bool has_rested = lone_group().value_or(group_number) != group_number && progress.iteration > 0;
        // An island grows no staler while it rests.
        if (closes_epoch && has_rested)
            progress.islands[k].last_gain += context_.specification.islands.interval;
        if (closes_epoch) progress.islands[k].offer(reports[k].own_best(), progress.iteration);
        if (is_stale(k)) restart_evaluations += group.first_population;
        if (schedule && schedule->agrees(reports[k].best)) ++agreeing_islands;
        const bool is_finished = reports[k].converged && group.restart == 0;
        converged &= is_finished;
        turn_has_converged &= is_finished || has_rested;
    }
    const double seconds = compute_seconds_ + communication_seconds_;
    const double unreported_seconds = seconds - std::exchange(reported_seconds_, seconds);
    const double job_seconds = context_.job_clock.seconds();
    const bool speaks = resources.place().speaks_for_group();
    const bool is_copy = resources.place().replica > 0;
    // Rank 0's clocks are the run's. It waits for the slowest rank, so they miss nothing.
    const bool keeps_time = context_.ranks.is_root();
    has_own_stale_islands_ = restart_evaluations > 0;
    return {.leader = {reported_.ranked(reported_.leader).score, first + reported_.leader},
            .evaluations = speaks ? reported_.evaluations - before.evaluations : 0,
            .partial_evaluations = is_copy ? 0 : reported_.partial_evaluations - before.partial_evaluations,
            .terms = is_copy ? 0 : reported_.terms - before.terms,
            .gradient_evaluations = speaks ? reported_.gradient_evaluations - before.gradient_evaluations : 0,
            .agreeing_islands = speaks ? agreeing_islands : 0,
            .next_evaluations = speaks ? reported_.next_evaluations : 0,
            .restart_evaluations = speaks ? restart_evaluations : 0,
            .unconverged_ranks = converged ? 0 : 1,
            .ranks_unconverged_in_turn = turn_has_converged ? 0 : 1,
            .cancelled_ranks = context_.is_cancelled() ? 1 : 0,
            .launch_seconds = launch_seconds,
            .unreported_seconds = keeps_time ? unreported_seconds : 0,
            .job_seconds = keeps_time ? job_seconds : 0,
            .latest_job_seconds = job_seconds};
}

void RunStatus::announce(RankStatus own) {
    ROOKERY_ASSERT(!announcement_);
    // Replicas whose scoring was cut short have got to different points, and only the first one's is kept.
    if (context_.resources.place().replica > 0) own.leader.score = Score<double>::worst();
    announced_ = own.summary();
    announcement_ = context_.ranks.begin_summary(announced_);
}

double RunStatus::hear(bool closes_epoch) {
    const ProfilerRange range(context_.resources.backend(), "exchange status");
    std::exchange(announcement_, nullptr)->wait();
    const RankStatus all = RankStatus::of(announced_);
    leader_ = all.leader;
    const Index full = full_evaluations() + all.evaluations;
    progress.partial_evaluations += all.partial_evaluations;
    progress.terms += all.terms;
    progress.gradient_evaluations += all.gradient_evaluations;
    progress.evaluations = full + progress.terms / context_.specification.problem.term_count();
    progress.seconds += all.unreported_seconds;
    stop_inputs.job_seconds = all.job_seconds;
    stop_inputs.restart_evaluations = all.restart_evaluations;
    stop_inputs.next_evaluations = all.next_evaluations;
    stop_inputs.converged = all.unconverged_ranks == 0;
    stop_inputs.cancelled |= all.cancelled_ranks > 0;
    stop_inputs.job_is_over |= is_past_job(all.latest_job_seconds);
    if (const BatchObjective* batch = context_.batch_objective())
        progress.failed_evaluations +=
            batch->failures() - std::exchange(reported_failures_, batch->failures());
    if (schedule) update_schedule(all, closes_epoch);
    charge_communication();
    return all.launch_seconds;
}

void RunStatus::exchange() {
    announce(measure(false));
    hear(false);
}

void RunStatus::update_schedule(const RankStatus& all, bool closes_epoch) {
    const Specification& specification = context_.specification;
    if (closes_epoch) {
        schedule->end_turn(progress, {leader_.score, specification.locate(leader_.index).first,
                                      all.ranks_unconverged_in_turn == 0, all.agreeing_islands});
    }
    // Whoever gives a target knows better than the islands what can be reached.
    stop_inputs.has_settled = schedule->has_settled(!specification.stop.target);
}

}  // namespace rookery
