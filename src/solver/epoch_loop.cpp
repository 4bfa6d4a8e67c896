#include "src/solver/epoch_loop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "src/solver/interruption.hpp"

namespace rookery {

EpochLoop::EpochLoop(const Config& config, const Crew& crew, const Engine& engine, const Stopwatch& job)
    : config_(config),
      crew_(crew),
      engine_(engine),
      job_(job),
      exchange_(engine),
      progress_{.overall = {},
                .islands = std::vector<Record>(static_cast<std::size_t>(engine.setup().islands.count)),
                .history = History(config.islands.interval)} {
    outlook_.iteration_evaluations = config.islands.count * engine.islands().evaluations_per_iteration();
}

void EpochLoop::begin() {
    phase_.lap();
    engine_.islands().seed(0, std::vector<Byte>(progress_.islands.size(), 1));
    confer(true);
    close_epoch();
}

std::optional<std::string_view> EpochLoop::run(double pause_at) {
    phase_.lap();
    for (bool moved = false;; moved = true) {
        if (const auto reason = reason_to_stop(config_.stop, progress_, outlook_)) return reason;
        if (moved && outlook_.job_seconds >= pause_at) return std::nullopt;
        launch();
        show_progress();
    }
}

void EpochLoop::launch() {
    const Index interval = config_.islands.interval;
    const Index iterations = std::min({sizer_.next(), interval - progress_.iteration % interval,
                                       iterations_allowed(config_.stop, progress_, outlook_)});
    // An epoch's restarts wait until here, so that a run that ends first is not charged for them.
    if (outlook_.restart_evaluations > 0) restart_stale_islands();
    engine_.islands().advance({progress_.iteration + 1, iterations});
    progress_.iteration += iterations;

    const bool closes_epoch = progress_.iteration % interval == 0;
    const double seconds = confer(closes_epoch);
    sizer_.observe(iterations, seconds);
    outlook_.iteration_seconds = seconds / static_cast<double>(iterations);
    if (closes_epoch) close_epoch();
}

bool EpochLoop::is_stale(const Record& island) const {
    return outlook_.at_epoch_end && config_.islands.restart > 0 &&
           progress_.iteration - island.last_gain >= config_.islands.restart;
}

void EpochLoop::restart_stale_islands() {
    std::vector<Byte> chosen;
    for (Record& island : progress_.islands) {
        chosen.push_back(is_stale(island) ? 1 : 0);
        if (chosen.back() != 0) island = {.last_gain = progress_.iteration};
    }
    engine_.islands().seed(progress_.iteration, chosen);
}

EpochLoop::News EpochLoop::own_news(bool closes_epoch) {
    const Survey survey = engine_.islands().survey();
    reports_ = survey.islands;
    const double launch_seconds = phase_.lap();
    compute_seconds_ += launch_seconds;

    const Index first = engine_.setup().islands.first;
    Ranked<double> leader{reports_.front().best, first};
    Index stale = 0;
    for (std::size_t k = 0; k < reports_.size(); ++k) {
        if (better(reports_[k].best, leader.score))
            leader = {reports_[k].best, first + static_cast<Index>(k)};
        if (closes_epoch) progress_.islands[k].offer(reports_[k].best, progress_.iteration);
        stale += is_stale(progress_.islands[k]) ? 1 : 0;
    }
    const double seconds = compute_seconds_ + communication_seconds_;
    return {.leader = leader,
            .evaluations = survey.evaluations - std::exchange(reported_evaluations_, survey.evaluations),
            .stale_islands = stale,
            .launch_seconds = launch_seconds,
            .unreported_seconds = seconds - std::exchange(reported_seconds_, seconds),
            .job_seconds = job_.seconds(),
            .signalled = interrupted()};
}

// Returns the seconds of the slowest rank's launch.
double EpochLoop::confer(bool closes_epoch) {
    outlook_.at_epoch_end = progress_.iteration % config_.islands.interval == 0;
    const News mine = own_news(closes_epoch);
    crew_.confirm();
    const std::vector<News> all = crew_.ranks().gather_all(mine);

    // Rank 0's clocks are the run's. It waits for the slowest rank, so they miss nothing.
    progress_.seconds += all.front().unreported_seconds;
    outlook_.job_seconds = all.front().job_seconds;
    outlook_.restart_evaluations = 0;
    leader_ = all.front().leader;
    double slowest = 0;
    for (const News& news : all) {
        if (ahead(news.leader, leader_)) leader_ = news.leader;
        progress_.evaluations += news.evaluations;
        outlook_.restart_evaluations += news.stale_islands * config_.population;
        outlook_.signalled |= news.signalled;
        slowest = std::max(slowest, news.launch_seconds);
    }
    communication_seconds_ += phase_.lap();
    return slowest;
}

void EpochLoop::close_epoch() {
    const IslandRules& rules = config_.islands;
    const bool is_start = progress_.iteration == 0;
    const bool is_record = progress_.overall.offer(leader_.score, progress_.iteration) || is_start;
    const bool migrates = rules.migrants > 0 && !is_start;
    const bool leads = migrates && rules.topology == IslandTopology::leader;

    if (is_record || leads) exchange_.publish(leader_.index, leads ? rules.migrants : 1);
    if (is_record) exchange_.keep();
    if (leads) exchange_.follow_leader(leader_.index);
    if (migrates && !leads) exchange_.pass_round_ring(rules.migrants);
    progress_.history.record(
        {progress_.iteration, progress_.evaluations, progress_.overall.best, progress_.seconds});
    communication_seconds_ += phase_.lap();
}

EpochLoop::Best EpochLoop::best() {
    phase_.lap();
    confer(false);
    if (!better(leader_.score, progress_.overall.best))
        return {progress_.overall.best, Archipelago::kept_parcel};
    exchange_.publish(leader_.index, 1);
    return {leader_.score, Archipelago::first_mail};
}

void EpochLoop::show_progress() const {
    if (!crew_.console().wants_progress(job_.seconds())) return;
    const Score<double> best =
        better(leader_.score, progress_.overall.best) ? leader_.score : progress_.overall.best;
    crew_.console().progress(
        job_.seconds(), fraction_spent(config_.stop, progress_),
        fmt::format("{:.1f} s  iteration {}  best {:.8g}{}", progress_.seconds, progress_.iteration,
                    config_.problem.signed_value(best.value), best.feasible() ? "" : " (not feasible)"));
}

}  // namespace rookery
