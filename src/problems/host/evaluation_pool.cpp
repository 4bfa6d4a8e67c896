#include "src/problems/host/evaluation_pool.hpp"

#include <algorithm>
#include <cmath>

namespace rookery {

EvaluationPool::EvaluationPool(std::unique_ptr<Dealer> dealer, const Problem& problem, Precision precision,
                               bool has_cache, Watcher watcher)
    : record{UnfinishedAnswers(problem),
             has_cache ? std::optional<AnswerCache>(std::in_place, AnswerTable(problem)) : std::nullopt,
             LeadingAnswers(problem, precision)},
      dealer_(std::move(dealer)),
      problem_(problem),
      watcher_(std::move(watcher)),
      start_points_(problem.starts) {
    for (Index cell = 0; double& x : start_points_.cells)
        x = problem.value_at_level(cell++ % problem.dimensions, x);
    for (Index row = 0; row < problem.starts.rows; ++row)
        starts_.insert(in_single_precision(start_points_.row(row)));
}

void EvaluationPool::submit(std::vector<double> points) {
    Batch& batch = batches_.emplace_back();
    std::vector<std::shared_ptr<Call>> starts;
    for (auto first = points.begin(); first != points.end(); first += problem_.dimensions) {
        const std::shared_ptr<Call>& call =
            batch.calls.emplace_back(call_for({first, first + problem_.dimensions}));
        if (call->has_ended || std::exchange(call->is_queued, true)) continue;
        const bool is_start = !record.has_answered && starts_.contains(in_single_precision(call->point));
        is_start ? starts.push_back(call) : dealer_->add(call, false);
    }
    // The user's starts go first, so that a run that is cut short has scored them if it could.
    for (auto call = starts.rbegin(); call != starts.rend(); ++call) dealer_->add(*call, true);
}

std::shared_ptr<Call> EvaluationPool::call_for(Point point) {
    auto call = std::make_shared<Call>(Call{std::move(point)});
    call->answer = record.unfinished.take_restored(call->point);
    call->has_ended = call->answer.kind != Answer::Kind::none;
    if (!record.cache) return call;
    if (const Answer known = record.cache->find(call->point);
        !call->has_ended && known.kind != Answer::Kind::none) {
        ++hits_in_launch_;
        call->answer = known;
        call->has_ended = call->is_used = true;
        return call;
    }
    const auto [first, is_new] = not_yet_cached_.try_emplace(call->point, call);
    if (is_new || call->has_ended) return call;
    ++hits_in_launch_;
    return first->second;
}

bool EvaluationPool::poll() {
    if (find_ended_batch()) return true;
    guarding_log([&] {
        for (const auto& call : dealer_->round()) {
            if (call->number == 0) call->number = ++record.calls;
            if (log) log->add(*call);
        }
    });
    if (log) log->flush();
    watcher_(progress());
    return find_ended_batch();
}

bool EvaluationPool::find_ended_batch() {
    for (ended_ = 0; ended_ < batches_.size(); ++ended_) {
        Batch& batch = batches_[ended_];
        while (batch.ended < batch.calls.size() && batch.calls[batch.ended]->has_ended) ++batch.ended;
        if (batch.ended == batch.calls.size()) return true;
    }
    return false;
}

BatchProgress EvaluationPool::progress() const {
    Index points = 0;
    for (const Batch& batch : batches_) points += std::ssize(batch.calls);
    return {greatest<Index>(points - dealer_->outstanding(), 0),
            points,
            batches_.front().clock.seconds(),
            record.calls,
            dealer_->workers(),
            dealer_->pace()};
}

// A wait idles each worker for about one point's time. Quick points gain less than the islands' threads cost.
Index EvaluationPool::points_between_waits() const {
    constexpr Index points_for_a_worker = 64;
    constexpr double quick_seconds = 1e-3;
    const Pace& pace = dealer_->pace();
    const bool are_quick = pace.points > 0 && pace.mean_seconds() < quick_seconds;
    return dealer_->workers() == 1 || are_quick ? 0 : points_for_a_worker * dealer_->workers();
}

std::vector<Outcome<double>> EvaluationPool::outcomes() {
    const auto batch = batches_.begin() + static_cast<std::ptrdiff_t>(ended_);
    std::vector<Outcome<double>> outcomes;
    excesses_.clear();
    objectives_.clear();
    for (const auto& call : batch->calls) {
        const Answer& answer = call->answer;
        const bool is_given = answer.kind == Answer::Kind::given;
        const bool is_scored = answer.kind != Answer::Kind::none;
        outcomes.push_back(
            {is_given ? Score<double>::of(answer.violation, answer.value) : Score<double>::worst(),
             is_scored});
        excesses_.insert(excesses_.end(), answer.constraints.begin(), answer.constraints.end());
        excesses_.resize(outcomes.size() * problem_.objective.constraints.is_equality.size());
        objectives_.insert(objectives_.end(), answer.objectives.begin(), answer.objectives.end());
        objectives_.resize(outcomes.size() * problem_.objectives.size());
        record.leading.add(call->point, answer);
        record.has_answered |= is_given;
        failures_ += answer.kind == Answer::Kind::failed ? 1 : 0;
        if (std::exchange(call->is_used, true)) continue;
        not_yet_cached_.erase(call->point);
        if (is_scored) record.unfinished.add(call->point, answer);
        if (is_scored && record.cache) record.cache->add(call->point, answer);
    }
    batches_.erase(batch);
    return outcomes;
}

void EvaluationPool::end_iteration() {
    record.unfinished.end_launch();
    record.cache_hits += std::exchange(hits_in_launch_, 0);
    if (record.has_answered || dealer_->is_cancelled() || failures_ == 0) return;
    if (log) log->disown();  // Otherwise the failures would outlast their cause, in every resumed run.
    finish();
    throw std::runtime_error("the objective has never answered: " + trouble());
}

bool EvaluationPool::is_exhausted() const {
    // Unfinished answers belong to later iterations, and must not end the run before those.
    if (!record.cache || !record.unfinished.empty()) return false;
    double points = 1;
    for (Index i = 0; i < problem_.dimensions; ++i) {
        const Scale<double> scale = problem_.scale(i);
        if (scale.lower < scale.upper) points *= scale.integer ? scale.upper - scale.lower + 1 : HUGE_VAL;
    }
    return static_cast<double>(record.cache->size()) >= points;
}

void EvaluationPool::finish() {
    guarding_log([&] { dealer_->finish(); });
}

void EvaluationPool::guarding_log(const std::function<void()>& work) try {
    work();
} catch (const OutOfStep&) {
    if (log) log->disown();
    throw;
}

}  // namespace rookery
