#include "src/problems/host/evaluation_pool.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "kernels/system/signal_stack.hpp"

namespace rookery {
namespace {

constexpr auto tick = std::chrono::milliseconds(50);

/// A thread takes as many points at once as it scores in about this time, so that a run can stop promptly.
constexpr double seconds_at_once = 0.02;

struct RankProgress {
    Index done = 0;
    Index timed_points = 0;
    double timed_seconds = 0;
    Index threads = 0;
    bool finished = true;
    bool wants_to_stop = false;

    RankProgress operator+(const RankProgress& other) const {
        return {
            done + other.done,       timed_points + other.timed_points, timed_seconds + other.timed_seconds,
            threads + other.threads, finished && other.finished,        wants_to_stop || other.wants_to_stop};
    }
};

}  // namespace

EvaluationPool::EvaluationPool(std::vector<std::unique_ptr<PointScorer>> scorers, const Problem& problem,
                               const mpi::Communicator& ranks, Watcher watcher)
    : ranks_(ranks),
      problem_(problem),
      dimensions_(static_cast<std::size_t>(problem.dimensions)),
      scorers_(std::move(scorers)),
      has_started_(scorers_.size()),
      watcher_(std::move(watcher)),
      log_(problem.dimensions) {}

std::span<const double> EvaluationPool::point(std::size_t k) const {
    return std::span(points_).subspan(k * dimensions_, dimensions_);
}

void EvaluationPool::submit(std::vector<double> points) {
    points_ = std::move(points);
    answers_.clear();
    wanted_.clear();
    for (std::size_t k = 0; k < points_.size() / dimensions_; ++k) {
        const bool is_known = answers_.emplace_back(log_.restored(point(k))).kind != Answer::Kind::none;
        if (!is_known && !cancelled_) wanted_.push_back(k);
    }
    if (wanted_.empty()) return;
    if (!ever_answered_) {
        // The user's starts go first, so that a run that is cut short has scored them if it could.
        std::set<std::vector<float>> starts;
        for (Index row = 0; row < problem_.starts.rows; ++row)
            starts.insert(in_single_precision(problem_.starts.row(row)));
        std::ranges::stable_partition(
            wanted_, [&](std::size_t k) { return starts.contains(in_single_precision(point(k))); });
    }
    own_points_.clear();
    const auto ranks = static_cast<std::size_t>(ranks_.size());
    for (auto turn = static_cast<std::size_t>(ranks_.rank()); turn < wanted_.size(); turn += ranks)
        std::ranges::copy(point(wanted_[turn]), std::back_inserter(own_points_));
    own_answers_.assign(own_points_.size() / dimensions_, {});
    next_point_ = 0;
    points_done_ = 0;
    batch_clock_.lap();
    start_threads([this](std::size_t thread) { score_on_thread(thread); });
}

void EvaluationPool::score_on_thread(std::size_t thread) try {
    PointScorer& scorer = *scorers_[thread];
    const std::span<Answer> answers = own_answers_;
    const std::size_t fair_share = (answers.size() + scorers_.size() - 1) / scorers_.size();
    scorer.begin_batch();
    while (!cancelled_) {
        const std::size_t wanted = std::min<std::size_t>(points_at_once_, fair_share);
        const std::size_t first = next_point_.fetch_add(wanted);
        if (first >= answers.size()) return;
        const std::span<Answer> taken = answers.subspan(first, std::min(wanted, answers.size() - first));
        const Stopwatch watch;
        scorer.score(&own_points_[first * dimensions_], taken, cancelled_);
        if (cancelled_) break;
        const auto size = static_cast<double>(taken.size());
        points_at_once_ =
            static_cast<std::size_t>(std::clamp(seconds_at_once * size / watch.seconds(), 1.0, 2 * size));
        points_done_ += std::ssize(taken);
        if (std::exchange(has_started_[thread], 1) == 0) continue;
        timed_seconds_ += watch.seconds();
        timed_points_ += std::ssize(taken);
    }
} catch (...) {
    wants_to_stop_ = true;
    throw;
}

// The calling thread alone talks to the other ranks and to the watcher.
bool EvaluationPool::poll() {
    if (wanted_.empty()) return true;
    const auto deadline = std::chrono::steady_clock::now() + tick;
    const bool finished = std::ranges::all_of(threads_, [&](const auto& thread) {
        return thread.wait_until(deadline) == std::future_status::ready;
    });
    const std::vector<RankProgress> each = ranks_.allgather(RankProgress{
        points_done_, timed_points_, timed_seconds_, std::ssize(scorers_), finished, wants_to_stop_});
    const RankProgress all = std::accumulate(each.begin(), each.end(), RankProgress{});
    if (all.wants_to_stop && !all.finished) cancelled_ = true;
    const Index points = std::ssize(wanted_);
    const Index side_by_side = least(all.threads, points) * greatest<Index>(all.timed_points, 1);

    watcher_({all.done, points, batch_clock_.seconds(), all.timed_points,
              all.timed_seconds / static_cast<double>(side_by_side)});
    return all.finished;
}

void EvaluationPool::gather_answers() {
    join_threads();
    const auto ranks = static_cast<std::size_t>(ranks_.size());
    const std::size_t most = (wanted_.size() + ranks - 1) / ranks;
    own_answers_.resize(most);
    std::vector<Answer> all(most * ranks);
    ranks_.allgather_bytes(own_answers_.data(), all.data(), most * sizeof(Answer));
    for (std::size_t turn = 0; turn < wanted_.size(); ++turn) {
        const Answer& answer = answers_[wanted_[turn]] = all[turn % ranks * most + turn / ranks];
        if (answer.kind != Answer::Kind::none) log_.add(point(wanted_[turn]), answer);
    }
}

std::vector<Outcome<double>> EvaluationPool::outcomes() {
    if (!wanted_.empty()) gather_answers();
    std::vector<Outcome<double>> outcomes;
    for (const Answer& answer : answers_) {
        const bool is_given = answer.kind == Answer::Kind::given;
        outcomes.push_back(
            {is_given ? Score<double>::of(answer.violation, answer.value) : Score<double>::worst(),
             answer.kind != Answer::Kind::none});
        ever_answered_ |= is_given;
        failures_ += answer.kind == Answer::Kind::failed ? 1 : 0;
    }
    if (ever_answered_ || cancelled_ || answers_.empty()) return outcomes;
    finish();
    throw std::runtime_error("the objective has never answered: " + trouble());
}

void EvaluationPool::finish() {
    start_threads([this](std::size_t thread) { scorers_[thread]->finish(); });
    join_threads();
}

void EvaluationPool::start_threads(const std::function<void(std::size_t)>& work) {
    threads_.clear();
    for (std::size_t thread = 0; thread < scorers_.size(); ++thread) {
        threads_.push_back(std::async(std::launch::async, [work, thread] {
            ensure_signal_stack();
            work(thread);
        }));
    }
}

void EvaluationPool::join_threads() {
    std::string failure;
    for (auto& thread : threads_) {
        try {
            thread.get();
        } catch (const std::exception& error) {
            failure = error.what();
        }
    }
    if (ranks_.any(!failure.empty())) throw std::runtime_error(first_on_any_rank(failure));
}

std::string EvaluationPool::trouble() const {
    std::string own;
    for (const auto& scorer : scorers_) own = own.empty() ? scorer->trouble() : own;
    return first_on_any_rank(own);
}

std::string EvaluationPool::first_on_any_rank(const std::string& own) const {
    const std::vector<std::string> all = ranks_.allgather(own);
    const auto found = std::ranges::find_if(all, [](const std::string& text) { return !text.empty(); });
    return found == all.end() ? "" : *found;
}

}  // namespace rookery
