// Deals a host objective's points over all threads and ranks. Every rank holds the same islands, so each
// knows the points already, and only the answers travel.
#pragma once

#include <functional>
#include <future>

#include "mpi/communicator.hpp"
#include "src/problems/host/answer_log.hpp"

namespace rookery {

class EvaluationPool final : public BatchObjective {
  public:
    /// How a batch is getting on, over all ranks.
    struct Tally {
        Index done;
        Index points;
        double seconds;
        Index timed_points;  ///< In any batch so far. A thread's first is left out, since it includes a
                             ///< start-up.
        double seconds_for_a_point;  ///< Their mean, over the threads that work side by side.
    };

    /// Called on every rank many times a second while a batch is out. If any returns true, the batch is cut
    /// short.
    using Watcher = std::function<bool(const Tally&)>;

    EvaluationPool(const HostRules& rules, const Problem& problem, mpi::Communicator ranks, int threads);

    void watch(Watcher watcher) { watcher_ = std::move(watcher); }

    /// Collective. Throws if the first batch brings no answer at all, or if a worker is out of step.
    std::vector<Outcome<double>> score(const std::vector<double>& points) override;

    /// Ends the workers, and throws if one turns out to have been out of step. Collective.
    void finish();

    /// For a run that goes on, whose first batch is long past.
    void assume_it_has_answered() { ever_answered_ = true; }

    /// Whether a batch has been cut short. No later one is begun.
    bool was_cut() const { return cut_; }

    /// The answers of the iteration under way, from all ranks. The loop clears it when the iteration ends.
    AnswerLog& log() { return log_; }

    /// Points that crashed, timed out or were answered with something else than numbers, on all ranks.
    Index failures() const { return failures_; }

    /// The cause of one of the failures. Collective.
    std::string trouble() const;

  private:
    /// Scores the points with these numbers, and leaves the other answers alone.
    void deal(const std::vector<double>& points, const std::vector<std::size_t>& wanted,
              std::vector<Answer>& answers);

    void score_own(const std::vector<double>& points, std::span<Answer> answers, Index all_points);

    /// Calls work(k) for each scorer, on a thread of its own.
    std::vector<std::future<void>> on_each_thread(const std::function<void(std::size_t)>& work) const;

    /// Waits for the threads, and throws on every rank if one has failed on any.
    void join(std::vector<std::future<void>>& threads) const;

    std::string first_on_any_rank(const std::string& own) const;

    mpi::Communicator ranks_;
    const Problem& problem_;
    std::size_t dimensions_;
    std::vector<std::unique_ptr<PointScorer>> scorers_;
    std::vector<Byte> has_started_;  ///< For each scorer.
    Watcher watcher_;
    AnswerLog log_;
    std::atomic<std::size_t> points_at_once_ = 1;
    std::atomic<Index> timed_points_ = 0;
    std::atomic<double> timed_seconds_ = 0;
    bool cut_ = false;
    bool ever_answered_ = false;
    Index failures_ = 0;
};

}  // namespace rookery
