// Shares out a host objective's points over all threads and ranks. Every rank holds the same islands and so
// knows the points, and only the answers are sent.
#pragma once

#include <functional>
#include <future>

#include "kernels/system/stopwatch.hpp"
#include "mpi/communicator.hpp"
#include "src/problems/host/answer_log.hpp"

namespace rookery {

/// Describes the progress of a batch, over all ranks.
struct BatchProgress {
    Index done;
    Index points;
    double seconds;

    /// It counts the points that have been timed in all batches so far. Each thread's first point is left
    /// out, since its time includes the start-up.
    Index timed_points;

    /// It is their mean time, divided by the number of threads that work in parallel.
    double seconds_for_a_point;
};

/// Every call is collective, except where it is noted.
class EvaluationPool final : public BatchObjective {
  public:
    using Watcher = std::function<void(const BatchProgress&)>;

    /// There is one scorer for each thread. The watcher is called many times a second while a batch is being
    /// scored.
    EvaluationPool(std::vector<std::unique_ptr<PointScorer>> scorers, const Problem& problem,
                   const mpi::Communicator& ranks, Watcher watcher);

    void submit(std::vector<double> points) override;
    bool poll() override;
    void cancel() override { wants_to_stop_ = true; }

    /// Throws if the first batch has brought no answer at all, or if a worker's answers do not match its
    /// points.
    std::vector<Outcome<double>> outcomes() override;

    void end_iteration() override { log_.clear(); }
    bool has_scored_the_starts() const override { return log_.covers(problem_.starts); }
    Index failures() const override { return failures_; }

    /// Ends the workers. Throws if one turns out to have printed more answers than it was given points.
    void finish();

    /// A resumed run calls this, since its first batch was answered in an earlier start.
    void assume_it_has_answered() { ever_answered_ = true; }

    /// Returns the answers of the iteration under way, from all ranks. It is not collective.
    AnswerLog& log() { return log_; }

    /// Returns the cause of one of the failures.
    std::string trouble() const;

  private:
    std::span<const double> point(std::size_t k) const;

    /// Scores this rank's points, a few at a time, until none is left.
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
    std::vector<Byte> has_started_;  ///< It says whether each scorer has been given a point yet.
    Watcher watcher_;
    AnswerLog log_;
    bool ever_answered_ = false;
    Index failures_ = 0;

    // These describe the batch that is being scored.
    std::vector<double> points_;
    std::vector<Answer> answers_;
    /// It lists the points that have no answer in the log. The ranks take them in turn.
    std::vector<std::size_t> wanted_;
    std::vector<double> own_points_;
    std::vector<Answer> own_answers_;
    Stopwatch batch_clock_;

    // These are shared with the threads.
    std::atomic<std::size_t> next_point_ = 0;
    std::atomic<Index> points_done_ = 0;
    std::atomic<std::size_t> points_at_once_ = 1;
    std::atomic<Index> timed_points_ = 0;
    std::atomic<double> timed_seconds_ = 0;
    std::atomic<bool> wants_to_stop_ = false;  ///< This rank has asked for the batch to end.
    std::atomic<bool> cancelled_ = false;      ///< All ranks have agreed to end the batch.
    /// They come last, so that they end before the data that they use is destroyed.
    std::vector<std::future<void>> threads_;
};

}  // namespace rookery
