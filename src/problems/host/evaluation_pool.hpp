// Shares a host objective's points out over all threads and ranks. Every rank holds the same islands, so each
// knows the points already, and only the answers travel.
#pragma once

#include <functional>
#include <future>

#include "kernels/system/stopwatch.hpp"
#include "mpi/communicator.hpp"
#include "src/problems/host/answer_log.hpp"

namespace rookery {

/// How a batch is getting on, over all ranks.
struct BatchProgress {
    Index done;
    Index points;
    double seconds;

    /// The points that have been timed in any batch so far. A thread's first is left out, since it includes a
    /// start-up.
    Index timed_points;

    /// Their mean time, divided by the number of threads that work side by side.
    double seconds_for_a_point;
};

/// Every call is collective, except where it is noted.
class EvaluationPool final : public BatchObjective {
  public:
    using Watcher = std::function<void(const BatchProgress&)>;

    /// There is one scorer for each thread. The watcher is called many times a second while a batch is out.
    EvaluationPool(std::vector<std::unique_ptr<PointScorer>> scorers, const Problem& problem,
                   const mpi::Communicator& ranks, Watcher watcher);

    void submit(std::vector<double> points) override;
    bool poll() override;
    void cancel() override { wants_to_stop_ = true; }

    /// Throws if the first batch has brought no answer at all, or if a worker is out of step.
    std::vector<Outcome<double>> outcomes() override;

    void end_iteration() override { log_.clear(); }
    bool has_scored_the_starts() const override { return log_.covers(problem_.starts); }
    Index failures() const override { return failures_; }

    /// Ends the workers, and throws if one turns out to have been out of step.
    void finish();

    /// This is for a run that goes on, whose first batch is long past.
    void assume_it_has_answered() { ever_answered_ = true; }

    /// Returns the answers of the iteration under way, from all ranks. It is not collective.
    AnswerLog& log() { return log_; }

    /// Returns the cause of one of the failures.
    std::string trouble() const;

  private:
    std::span<const double> point(std::size_t k) const;

    /// Takes this rank's points, a few at a time, until none is left.
    void score_on_thread(std::size_t thread);

    void gather_answers();

    /// Calls work(k) for each scorer, on a thread of its own.
    void start_threads(const std::function<void(std::size_t)>& work);

    /// Waits for the threads, and throws on every rank if one has failed on any.
    void join_threads();

    std::string first_on_any_rank(const std::string& own) const;

    const mpi::Communicator& ranks_;
    const Problem& problem_;
    std::size_t dimensions_;
    std::vector<std::unique_ptr<PointScorer>> scorers_;
    std::vector<Byte> has_started_;  ///< Whether each scorer has been given a point yet.
    Watcher watcher_;
    AnswerLog log_;
    bool ever_answered_ = false;
    Index failures_ = 0;

    // These describe the batch that is out.
    std::vector<double> points_;
    std::vector<Answer> answers_;
    std::vector<std::size_t> wanted_;  ///< The points that the log does not answer, which ranks take in turn.
    std::vector<double> own_points_;
    std::vector<Answer> own_answers_;
    Stopwatch batch_clock_;

    // These are shared with the threads.
    std::atomic<std::size_t> next_point_ = 0;
    std::atomic<Index> points_done_ = 0;
    std::atomic<std::size_t> points_at_once_ = 1;
    std::atomic<Index> timed_points_ = 0;
    std::atomic<double> timed_seconds_ = 0;
    std::atomic<bool> wants_to_stop_ = false;  ///< Whether this rank has asked for the batch to end.
    std::atomic<bool> cancelled_ = false;      ///< Whether all ranks have agreed to that.
    std::vector<std::future<void>> threads_;   ///< They come last, so that they end before their data does.
};

}  // namespace rookery
