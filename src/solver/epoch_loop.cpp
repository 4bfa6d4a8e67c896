#include "src/solver/epoch_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "src/driver/interruption.hpp"
#include "src/driver/loaded_run.hpp"

namespace rookery {
namespace {

/// Work that is nearly done is worth waiting for.
constexpr double grace_seconds = 0.25;

/// After the seeding is cut short, so long may still go to the user's starts.
constexpr double seconds_for_starts = 1;

}  // namespace

EpochLoop::EpochLoop(const Config& config, const RunContext& context, const RankResources& resources,
                     EvaluationPool* dealer, const Stopwatch& job)
    : config_(config),
      context_(context),
      resources_(resources),
      dealer_(dealer),
      job_(job),
      user_code_(user_code_of(config.parameters)),
      most_bytes_(std::ranges::max(context.ranks().allgather(resources.memory_bytes()))),
      exchange_(resources),
      progress_{.overall = {},
                .islands = std::vector<BestScore>(static_cast<std::size_t>(resources.setup().islands.count)),
                .history = History(config.islands.interval)} {
    stop_inputs_.iteration_evaluations =
        config.islands.count * resources.islands().evaluations_per_iteration();
    if (dealer_ != nullptr) dealer_->watch([this](const BatchProgress& tally) { watch_batch(tally); });
}

void EpochLoop::begin() {
    phase_.lap();
    const Index islands = std::ssize(progress_.islands);
    skip_scoring_when([this] { return must_stop(); });
    const Index seeded = in_batches({0, islands}, [&](auto chosen) { resources_.islands().seed(0, chosen); });
    if (resources_.slices().any(stop_skipping() || seeded < islands)) score_remaining_starts(seeded);
    context_.check_all_ranks();
    cut_ = context_.ranks().any(cut_);
    missed_starts_ = context_.ranks().any(missed_starts_);
    is_seeded_ = !cut_;

    const double seconds = confer(true);
    if (dealer_ == nullptr) stop_inputs_.iteration_seconds = seconds;
    if (dealer_ != nullptr && cut_)
        progress_.evaluations = progress_.failed_evaluations = 0;  // The log has them.
    if (dealer_ != nullptr && !cut_) dealer_->log().clear();
    close_epoch();
}

// Nothing is known yet of the objective's cost, so a few islands are taken at a time. Returns the first
// island that may not be done.
Index EpochLoop::in_batches(Range islands, const std::function<void(std::span<const Byte>)>& work) {
    const bool keeps_in_step = dealer_ != nullptr || resources_.setup().sliced;
    std::vector<Byte> chosen(progress_.islands.size());
    LaunchSizer sizer;
    for (Index first = islands.first, count = 0; first < islands.end(); first += count) {
        if (first > islands.first && resources_.backend().skips_scoring()) return first;
        count = least(keeps_in_step ? islands.count : sizer.next(), islands.end() - first);
        const Stopwatch watch;
        watch_objective();
        std::fill_n(chosen.begin() + first, count, 1);
        work(chosen);
        resources_.backend().wait();
        std::fill_n(chosen.begin() + first, count, 0);
        if (skipped_) return first;
        sizer.observe(count, watch.seconds());
        show_progress(progress_.seconds + phase_.seconds(),
                      fmt::format("  {} of {} islands", first + count, chosen.size()));
    }
    return islands.end();
}

void EpochLoop::score_remaining_starts(Index first_island) {
    cut_ = true;
    if (dealer_ != nullptr)
        return static_cast<void>(missed_starts_ = !dealer_->log().covers(config_.problem.starts));
    // Starts are dealt to the islands in turn, and a row's slices must all score the same ones.
    const Range own = resources_.setup().islands;
    const Index first = resources_.setup().sliced ? 0 : first_island;
    const Index end = least(config_.problem.starts.rows - own.first, own.count);
    const Stopwatch watch;
    skip_scoring_when([&] { return watch.seconds() > seconds_for_starts; });
    missed_starts_ = in_batches({first, end - first},
                                [&](auto chosen) { resources_.islands().score_starts(chosen); }) < end;
    stop_skipping();
}

void EpochLoop::skip_scoring_when(const std::function<bool()>& is_due) {
    resources_.backend().skip_scoring_when(
        [this, is_due] { return skipped_ || (is_due() && (skipped_ = true)); });
}

// Returns whether this rank has left any candidate unscored.
bool EpochLoop::stop_skipping() {
    resources_.backend().skip_scoring_when({});
    return skipped_.exchange(false);
}

void EpochLoop::watch_objective() const {
    if (user_code_.empty()) return;
    context_.watchdog().enter(Watchdog::Stage::search, user_code_,
                              config_.stop.seconds.value_or(HUGE_VAL) - progress_.seconds - phase_.seconds());
}

bool EpochLoop::must_stop() const { return phase_.seconds() > grace_seconds && (is_late() || interrupted()); }

bool EpochLoop::is_late() const {
    return progress_.seconds + phase_.seconds() > config_.stop.seconds.value_or(HUGE_VAL) + grace_seconds ||
           is_past_job(job_.seconds());
}

bool EpochLoop::is_past_job(double job_seconds) const {
    return job_seconds > config_.stop.job_seconds.value_or(HUGE_VAL) + grace_seconds;
}

void EpochLoop::resume(Progress progress) {
    progress_ = std::move(progress);
    earlier_seconds_ = progress_.seconds;
    is_seeded_ = true;
    if (dealer_ != nullptr) dealer_->assume_it_has_answered();
    phase_.lap();
    confer(false);
}

Progress EpochLoop::progress_without_history() const {
    return {progress_.iteration,
            progress_.evaluations,
            progress_.failed_evaluations,
            progress_.seconds,
            progress_.overall,
            progress_.islands,
            History(config_.islands.interval),
            progress_.partial_evaluations,
            progress_.terms};
}

Index EpochLoop::full_evaluations() const {
    return progress_.evaluations - progress_.terms / config_.problem.term_count();
}

std::optional<std::string_view> EpochLoop::run(double pause_at, Index pause_iteration) {
    phase_.lap();
    for (bool moved = false;; moved = true) {
        if (progress_.iteration == pause_iteration) return std::nullopt;
        if (const auto reason = reason_to_stop(config_.stop, progress_, stop_inputs_)) return reason;
        if (cut_) return job_is_over_ ? "job_seconds" : "seconds";
        if (moved && stop_inputs_.job_seconds >= pause_at) return std::nullopt;
        launch(pause_iteration - progress_.iteration);
        show_progress(progress_.seconds);
    }
}

void EpochLoop::launch(Index most_iterations) {
    const Index interval = config_.islands.interval;
    const Index iterations = std::min({dealer_ != nullptr ? 1 : sizer_.next(), most_iterations,
                                       interval - progress_.iteration % interval,
                                       iterations_allowed(config_.stop, progress_, stop_inputs_)});
    std::optional<std::pair<StateCopy, Progress>> before;
    if (iterations == 1 && may_undo()) {
        before.emplace(StateCopy(resources_), progress_without_history());
        skip_scoring_when([this] { return must_stop(); });
    }
    watch_objective();
    // An epoch's restarts wait until here, so that a run that ends first is not charged for them.
    if (stop_inputs_.restart_evaluations > 0) restart_stale_islands();
    resources_.islands().advance({progress_.iteration + 1, iterations});
    if (before) {
        context_.check_all_ranks();
        if (context_.ranks().any(stop_skipping())) return undo(before->first, std::move(before->second));
    }
    if (dealer_ != nullptr) dealer_->log().clear();
    progress_.iteration += iterations;
    has_advanced_ = true;

    const bool closes_epoch = progress_.iteration % interval == 0;
    const double seconds = confer(closes_epoch);
    sizer_.observe(iterations, seconds);
    if (dealer_ == nullptr) stop_inputs_.iteration_seconds = seconds / static_cast<double>(iterations);
    if (closes_epoch) close_epoch();
}

// An iteration can be cut short only if the state is copied first. That is done where the iteration may be
// long, and the copy is cheap beside it. Where it is not, saving takes about as long as the iteration does.
bool EpochLoop::may_undo() const {
    constexpr double trifling_bytes = 1 << 26;
    constexpr double bytes_for_each_second = 1e8;
    if (dealer_ != nullptr) return true;
    if (resources_.backend().kind() != BackendKind::cpu || 2 * most_bytes_ > resources_.available_bytes())
        return false;
    const auto bytes = static_cast<double>(most_bytes_);
    if (has_advanced_)
        return stop_inputs_.iteration_seconds > grace_seconds &&
               bytes < stop_inputs_.iteration_seconds * bytes_for_each_second;
    const double expected_seconds = progress_.seconds *
                                    static_cast<double>(stop_inputs_.iteration_evaluations) /
                                    static_cast<double>(greatest<Index>(progress_.evaluations, 1));
    return bytes < std::max(trifling_bytes, expected_seconds * bytes_for_each_second);
}

// What has been scored still counts toward the result, but the islands go back onto the run's course.
void EpochLoop::undo(const StateCopy& state, Progress before) {
    cut_ = true;
    confer(false);
    const Score<double> found = leader_.score;
    exchange_.publish(leader_.index, 1);
    std::vector<double> position(static_cast<std::size_t>(resources_.setup().coordinates.count));
    resources_.islands().read_positions({Archipelago::first_migrant_row, 1}, {0, std::ssize(position)},
                                        position.data());

    state.restore();
    before.seconds = progress_.seconds;
    before.history = std::move(progress_.history);
    progress_ = std::move(before);
    confer(false);
    offer(found, [&] { return std::move(position); });
}

void EpochLoop::offer(Score<double> score, const std::function<std::vector<double>()>& position) {
    if (better(score, unfinished_best_.score) && better(score, leader_.score) &&
        better(score, progress_.overall.best))
        unfinished_best_ = {score, 0, position()};
}

bool EpochLoop::is_stale(std::size_t island) const {
    const Index idle = progress_.iteration - progress_.islands[island].last_gain;
    return stop_inputs_.at_epoch_end && config_.islands.restart > 0 &&
           (idle >= config_.islands.restart || reports_[island].converged);
}

void EpochLoop::restart_stale_islands() {
    std::vector<Byte> chosen;
    for (std::size_t island = 0; island < progress_.islands.size(); ++island) {
        chosen.push_back(is_stale(island) ? 1 : 0);
        if (chosen.back() != 0) progress_.islands[island] = {.last_gain = progress_.iteration};
    }
    resources_.islands().seed(progress_.iteration, chosen);
}

EpochLoop::RankStatus EpochLoop::own_news(bool closes_epoch) {
    const ArchipelagoStatus summary = resources_.islands().status();
    reports_ = summary.islands;
    const double launch_seconds = phase_.lap();
    const double in_collectives =
        resources_.slice_seconds() - std::exchange(slice_seconds_, resources_.slice_seconds());
    compute_seconds_ += launch_seconds - in_collectives;
    communication_seconds_ += in_collectives;

    const Index first = resources_.setup().islands.first;
    Ranked<double> leader{reports_.front().best, first};
    Index stale = 0;
    for (std::size_t k = 0; k < reports_.size(); ++k) {
        if (better(reports_[k].best, leader.score))
            leader = {reports_[k].best, first + static_cast<Index>(k)};
        if (closes_epoch) progress_.islands[k].offer(reports_[k].best, progress_.iteration);
        stale += is_stale(k) ? 1 : 0;
    }
    const double seconds = compute_seconds_ + communication_seconds_;
    const bool speaks = resources_.grid().place_of(context_.ranks().rank()).speaks_for_group();
    const ArchipelagoStatus before = std::exchange(reported_, summary);
    return {.leader = leader,
            .evaluations = speaks ? summary.evaluations - before.evaluations : 0,
            .partial_evaluations = summary.partial_evaluations - before.partial_evaluations,
            .terms = summary.terms - before.terms,
            .next_evaluations = speaks ? summary.next_evaluations : 0,
            .stale_islands = speaks ? stale : 0,
            .launch_seconds = launch_seconds,
            .unreported_seconds = seconds - std::exchange(reported_seconds_, seconds),
            .job_seconds = job_.seconds(),
            .converged = std::ranges::all_of(reports_, &IslandReport::converged),
            .signalled = interrupted()};
}

// Returns the seconds of the slowest rank's launch.
double EpochLoop::confer(bool closes_epoch) {
    stop_inputs_.at_epoch_end = progress_.iteration % config_.islands.interval == 0;
    const RankStatus mine = own_news(closes_epoch);
    context_.check_all_ranks();
    const std::vector<RankStatus> all = context_.ranks().allgather(mine);

    // Rank 0's clocks are the run's. It waits for the slowest rank, so they miss nothing.
    progress_.seconds += all.front().unreported_seconds;
    stop_inputs_.job_seconds = all.front().job_seconds;
    stop_inputs_.restart_evaluations = 0;
    stop_inputs_.next_evaluations = 0;
    stop_inputs_.converged = config_.islands.restart == 0 && std::ranges::all_of(all, &RankStatus::converged);
    leader_ = all.front().leader;
    double slowest = 0;
    Index full = full_evaluations();
    for (const RankStatus& news : all) {
        if (ahead(news.leader, leader_)) leader_ = news.leader;
        full += news.evaluations;
        progress_.partial_evaluations += news.partial_evaluations;
        progress_.terms += news.terms;
        stop_inputs_.restart_evaluations += news.stale_islands * config_.first_population;
        stop_inputs_.next_evaluations += news.next_evaluations;
        stop_inputs_.signalled |= news.signalled;
        job_is_over_ |= is_past_job(news.job_seconds);
        slowest = std::max(slowest, news.launch_seconds);
    }
    progress_.evaluations = full + progress_.terms / config_.problem.term_count();
    if (dealer_ != nullptr) {
        progress_.failed_evaluations +=
            dealer_->failures() - std::exchange(reported_failures_, dealer_->failures());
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
    if (better(unfinished_best_.score, leader_.score) &&
        better(unfinished_best_.score, progress_.overall.best))
        return unfinished_best_;
    if (!better(leader_.score, progress_.overall.best))
        return {progress_.overall.best, Archipelago::incumbent_row};
    exchange_.publish(leader_.index, 1);
    return {leader_.score, Archipelago::first_migrant_row};
}

void EpochLoop::watch_batch(const BatchProgress& tally) {
    constexpr double long_silence = 10;
    const Console& console = context_.console();
    if (tally.done != std::exchange(points_done_, tally.done)) watch_objective();
    has_heard_ |= tally.done > 0;
    // A few quick answers are a poor guide, since the first of them are slowed by whatever else is starting.
    const bool knows_pace =
        tally.timed_points > 0 && (tally.seconds > grace_seconds || progress_.iteration > 0);
    if (knows_pace && !std::exchange(told_of_pace_, true)) {
        console.note(fmt::format("time      about {:.2g} s an iteration, from {}",
                                 tally.seconds_for_a_point * static_cast<double>(tally.points),
                                 counted(tally.timed_points, "point")));
    }
    if (tally.seconds > long_silence && !std::exchange(has_heard_, true)) {
        console.warn(
            "the objective has not answered yet. A worker must print a line for each that it reads; "
            "problem.timeout limits the wait");
    }
    const double seconds = progress_.seconds + phase_.seconds();
    show_progress(seconds, fmt::format("  {} of {} points", tally.done, tally.points));
}

void EpochLoop::show_progress(double seconds, const std::string& detail) const {
    if (!context_.console().wants_progress(seconds - earlier_seconds_)) return;
    const Score<double> best =
        better(leader_.score, progress_.overall.best) ? leader_.score : progress_.overall.best;
    const std::string value = fmt::format("{:.8g}{}", config_.problem.signed_value(best.value),
                                          best.feasible() ? "" : " (not feasible)");
    context_.console().progress(seconds - earlier_seconds_, fraction_spent(config_.stop, progress_, seconds),
                                fmt::format("{:.1f} s  iteration {}{}  best {}", seconds, progress_.iteration,
                                            detail, std::isfinite(best.value) ? value : "none yet"));
}

}  // namespace rookery
