#include "src/problems/host/evaluation_pool.hpp"

#include <algorithm>
#include <set>

#include "kernels/system/signal_stack.hpp"
#include "kernels/system/stopwatch.hpp"

namespace rookery {
namespace {

constexpr auto tick = std::chrono::milliseconds(50);

/// A thread takes as many points at once as it scores in about this time, so that a run can stop promptly.
constexpr double seconds_at_once = 0.02;

struct RankTally {
    Index done;
    Index timed_points;
    double timed_seconds;
    Index threads;
    bool finished;
    bool wants_to_stop;
};

}  // namespace

EvaluationPool::EvaluationPool(const HostRules& rules, const Problem& problem, mpi::Communicator ranks,
                               int threads)
    : ranks_(std::move(ranks)),
      problem_(problem),
      dimensions_(static_cast<std::size_t>(problem.dimensions)),
      has_started_(static_cast<std::size_t>(threads)),
      log_(problem.dimensions) {
    for (int thread = 0; thread < threads; ++thread) {
        scorers_.push_back(rules.command.empty() ? load_library(rules, problem)
                                                 : start_worker(rules, problem.dimensions));
    }
}

std::vector<Outcome<double>> EvaluationPool::score(const std::vector<double>& points) {
    const auto point = [&](std::size_t k) { return std::span(points).subspan(k * dimensions_, dimensions_); };
    std::vector<Answer> answers;
    std::vector<std::size_t> wanted;
    for (std::size_t k = 0; k < points.size() / dimensions_; ++k) {
        if (answers.emplace_back(log_.restored(point(k))).kind == Answer::Kind::none) wanted.push_back(k);
    }
    if (!ever_answered_) {
        // The user's starts go first, so that a run that is cut short has scored them if it could.
        std::set<std::vector<float>> starts;
        for (Index row = 0; row < problem_.starts.rows; ++row)
            starts.insert(in_single_precision(problem_.starts.row(row)));
        std::ranges::stable_partition(
            wanted, [&](std::size_t k) { return starts.contains(in_single_precision(point(k))); });
    }
    if (!cut_ && !wanted.empty()) deal(points, wanted, answers);
    for (const std::size_t k : wanted) {
        if (answers[k].kind != Answer::Kind::none) log_.add(point(k), answers[k]);
    }

    std::vector<Outcome<double>> outcomes;
    for (const Answer& answer : answers) {
        const bool is_given = answer.kind == Answer::Kind::given;
        outcomes.push_back(
            {is_given ? Score<double>::of(answer.violation, answer.value) : Score<double>::worst(),
             answer.kind != Answer::Kind::none});
        ever_answered_ |= is_given;
        failures_ += answer.kind == Answer::Kind::failed ? 1 : 0;
    }
    if (ever_answered_ || cut_ || answers.empty()) return outcomes;
    finish();
    throw std::runtime_error("the objective has never answered: " + trouble());
}

void EvaluationPool::deal(const std::vector<double>& points, const std::vector<std::size_t>& wanted,
                          std::vector<Answer>& answers) {
    const auto ranks = static_cast<std::size_t>(ranks_.size());
    std::vector<double> own_points;
    for (auto turn = static_cast<std::size_t>(ranks_.rank()); turn < wanted.size(); turn += ranks) {
        const double* first = &points[wanted[turn] * dimensions_];
        own_points.insert(own_points.end(), first, first + dimensions_);
    }
    const std::size_t most = (wanted.size() + ranks - 1) / ranks;
    std::vector<Answer> own(most);
    score_own(own_points, std::span(own).first(own_points.size() / dimensions_), std::ssize(wanted));
    std::vector<Answer> all(most * ranks);
    ranks_.allgather_bytes(own.data(), all.data(), most * sizeof(Answer));
    for (std::size_t turn = 0; turn < wanted.size(); ++turn)
        answers[wanted[turn]] = all[turn % ranks * most + turn / ranks];
}

void EvaluationPool::score_own(const std::vector<double>& points, std::span<Answer> answers,
                               Index all_points) {
    std::atomic<std::size_t> next = 0;
    std::atomic<Index> done = 0;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> has_failed = false;
    const std::size_t fair_share = (answers.size() + scorers_.size() - 1) / scorers_.size();
    auto threads = on_each_thread([&](std::size_t thread) {
        PointScorer& scorer = *scorers_[thread];
        Answer* last = nullptr;
        while (!cancelled) {
            const std::size_t wanted = std::min<std::size_t>(points_at_once_, fair_share);
            const std::size_t first = next.fetch_add(wanted);
            if (first >= answers.size()) return;
            const std::span<Answer> taken = answers.subspan(first, std::min(wanted, answers.size() - first));
            const Stopwatch watch;
            try {
                scorer.score(&points[first * dimensions_], taken, cancelled);
            } catch (...) {
                has_failed = true;
                throw;
            }
            for (Answer& answer : taken) last = answer.kind == Answer::Kind::none ? last : &answer;
            if (cancelled) break;
            const auto size = static_cast<double>(taken.size());
            points_at_once_ =
                static_cast<std::size_t>(std::clamp(seconds_at_once * size / watch.seconds(), 1.0, 2 * size));
            done += std::ssize(taken);
            if (std::exchange(has_started_[thread], 1) == 0) continue;
            timed_seconds_ += watch.seconds();
            timed_points_ += std::ssize(taken);
        }
        if (last != nullptr && scorer.doubts_last_answer()) *last = {};
    });

    // This thread alone talks to the other ranks, and to the user.
    const Stopwatch batch;
    for (RankTally all{}, own{}; !all.finished;) {
        const auto deadline = std::chrono::steady_clock::now() + tick;
        const bool finished = std::ranges::all_of(threads, [&](const auto& thread) {
            return thread.wait_until(deadline) == std::future_status::ready;
        });
        own = {done,           timed_points_,
               timed_seconds_, std::ssize(scorers_),
               finished,       own.wants_to_stop || has_failed};
        all = {0, 0, 0, 0, true, false};
        for (const RankTally& rank : ranks_.allgather(own)) {
            all = {all.done + rank.done,
                   all.timed_points + rank.timed_points,
                   all.timed_seconds + rank.timed_seconds,
                   all.threads + rank.threads,
                   all.finished && rank.finished,
                   all.wants_to_stop || rank.wants_to_stop};
        }
        if (all.wants_to_stop && !all.finished) cancelled = cut_ = true;
        const auto side_by_side =
            static_cast<double>(least(all.threads, all_points) * greatest<Index>(all.timed_points, 1));
        own.wants_to_stop = watcher_ && watcher_({all.done, all_points, batch.seconds(), all.timed_points,
                                                  all.timed_seconds / side_by_side});
    }
    join(threads);
}

void EvaluationPool::finish() {
    auto threads = on_each_thread([&](std::size_t thread) { scorers_[thread]->finish(); });
    join(threads);
}

std::vector<std::future<void>> EvaluationPool::on_each_thread(
    const std::function<void(std::size_t)>& work) const {
    std::vector<std::future<void>> threads;
    for (std::size_t thread = 0; thread < scorers_.size(); ++thread) {
        threads.push_back(std::async(std::launch::async, [work, thread] {
            ensure_signal_stack();
            work(thread);
        }));
    }
    return threads;
}

void EvaluationPool::join(std::vector<std::future<void>>& threads) const {
    std::string failure;
    for (auto& thread : threads) {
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
