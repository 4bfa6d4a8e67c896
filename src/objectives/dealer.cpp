#include "src/objectives/dealer.hpp"

#include <algorithm>
#include <future>

#include "src/solver/stopwatch.hpp"

namespace rookery {
namespace {

constexpr auto tick = std::chrono::milliseconds(50);

/// A thread takes as many points at once as it scores in about this time, so that a run can stop promptly.
constexpr double seconds_at_once = 0.02;

struct RankTally {
    Index done;
    bool finished;
    bool wants_to_stop;
};

}  // namespace

Dealer::Dealer(const HostRules& rules, const Problem& problem, mpi::Ranks ranks, int threads)
    : ranks_(std::move(ranks)), dimensions_(static_cast<std::size_t>(problem.dimensions)) {
    for (int thread = 0; thread < threads; ++thread) {
        scorers_.push_back(rules.command.empty() ? load_library(rules, problem)
                                                 : start_worker(rules, problem.dimensions));
    }
}

std::vector<Outcome<double>> Dealer::score(const std::vector<double>& points) {
    const std::size_t count = points.size() / dimensions_;
    const auto ranks = static_cast<std::size_t>(ranks_.size());
    std::vector<Outcome<double>> outcomes(count, Outcome<double>::outside());
    if (cut_ || count == 0) return outcomes;

    std::vector<double> own_points;
    for (auto k = static_cast<std::size_t>(ranks_.rank()); k < count; k += ranks) {
        own_points.insert(own_points.end(), &points[k * dimensions_], &points[k * dimensions_] + dimensions_);
    }
    const std::size_t most = (count + ranks - 1) / ranks;
    std::vector<Answer> own(most);
    score_own(own_points, std::span(own).first(own_points.size() / dimensions_), static_cast<Index>(count));
    std::vector<Answer> all(most * ranks);
    ranks_.gather_all_bytes(own.data(), all.data(), most * sizeof(Answer));

    for (std::size_t k = 0; k < count; ++k) {
        const Answer& answer = all[k % ranks * most + k / ranks];
        if (answer.kind == Answer::Kind::given)
            outcomes[k].score = Score<double>::of(answer.violation, answer.value);
        outcomes[k].scored = answer.kind != Answer::Kind::none;
        ever_answered_ |= answer.kind == Answer::Kind::given;
        failures_ += answer.kind == Answer::Kind::failed ? 1 : 0;
    }
    if (!ever_answered_ && !cut_) throw std::runtime_error("the objective has never answered: " + trouble());
    return outcomes;
}

void Dealer::score_own(const std::vector<double>& points, std::span<Answer> answers, Index all_points) {
    std::atomic<std::size_t> next = 0;
    std::atomic<Index> done = 0;
    std::atomic<bool> cancelled = false;
    const std::size_t fair_share = (answers.size() + scorers_.size() - 1) / scorers_.size();
    const auto work = [&](PointScorer* scorer) {
        while (!cancelled) {
            const std::size_t wanted = std::min<std::size_t>(points_at_once_, fair_share);
            const std::size_t first = next.fetch_add(wanted);
            if (first >= answers.size()) return;
            const std::span<Answer> taken = answers.subspan(first, std::min(wanted, answers.size() - first));
            const Stopwatch watch;
            scorer->score(&points[first * dimensions_], taken, cancelled);
            const auto size = static_cast<double>(taken.size());
            points_at_once_ =
                static_cast<std::size_t>(std::clamp(seconds_at_once * size / watch.seconds(), 1.0, 2 * size));
            done += std::ssize(taken);
        }
    };
    std::vector<std::future<void>> threads;
    threads.reserve(scorers_.size());
    for (const auto& scorer : scorers_) threads.push_back(std::async(std::launch::async, work, scorer.get()));

    // This thread alone talks to the other ranks, and to the user.
    const Stopwatch batch;
    for (bool all_finished = false, wants_to_stop = false; !all_finished;) {
        const auto deadline = std::chrono::steady_clock::now() + tick;
        const bool finished = std::ranges::all_of(threads, [&](const auto& thread) {
            return thread.wait_until(deadline) == std::future_status::ready;
        });
        Tally tally{0, all_points, batch.seconds()};
        all_finished = true;
        bool any_wants_to_stop = false;
        for (const RankTally& rank : ranks_.gather_all(RankTally{done, finished, wants_to_stop})) {
            tally.done += rank.done;
            all_finished &= rank.finished;
            any_wants_to_stop |= rank.wants_to_stop;
        }
        if (any_wants_to_stop && !all_finished) cancelled = cut_ = true;
        wants_to_stop = watcher_ && watcher_(tally);
    }
    for (auto& thread : threads) thread.get();
}

std::string Dealer::trouble() const {
    std::string own;
    for (const auto& scorer : scorers_) own = own.empty() ? scorer->trouble() : own;
    const std::vector<std::string> all = ranks_.gather_all(own);
    const auto found = std::ranges::find_if(all, [](const std::string& cause) { return !cause.empty(); });
    return found == all.end() ? "" : *found;
}

}  // namespace rookery
