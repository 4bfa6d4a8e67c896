// A host objective as the solver sees it. It answers each point of a batch from an earlier start or from the
// cache if it can, and has the rest dealt to the workers.
#pragma once

#include <set>

#include "src/problems/host/answer_cache.hpp"
#include "src/problems/host/dealer.hpp"
#include "src/problems/host/evaluation_log.hpp"
#include "src/problems/host/leading_answers.hpp"
#include "src/problems/host/unfinished_answers.hpp"

namespace rookery {

/// Describes the progress of the batches that are under way, over all ranks.
struct BatchProgress {
    Index done;
    Index points;
    double seconds;  ///< The time since the oldest of them was submitted.
    Index calls;     ///< The answers that the workers have given in the whole run.
    Index workers;
    Pace pace;
};

/// What a pool knows beside its open batches. It is the same on every rank, and is saved with the run.
struct PoolRecord {
    UnfinishedAnswers unfinished;
    std::optional<AnswerCache> cache;
    LeadingAnswers leading;
    Index cache_hits = 0;  ///< It leaves out the launch that is under way.
    Index calls = 0;
    bool has_answered = false;
};

/// Every call is collective, except where it is noted.
class EvaluationPool final : public BatchObjective {
  public:
    using Watcher = std::function<void(const BatchProgress&)>;

    /// The watcher is called many times a second while a batch is being scored.
    EvaluationPool(std::unique_ptr<Dealer> dealer, const Problem& problem, Precision precision,
                   bool has_cache, Watcher watcher);

    void submit(std::vector<double> points) override;

    /// Throws if a worker's answers do not match its points.
    bool poll() override;

    void cancel() override { dealer_->cancel(); }
    Index points_between_waits() const override;
    std::size_t ended_batch() const override { return ended_; }
    std::vector<Outcome<double>> outcomes() override;
    std::vector<double> excesses() override { return std::exchange(excesses_, {}); }
    std::vector<double> objectives() override { return std::exchange(objectives_, {}); }

    /// Throws if the objective has given no answer at all.
    void end_iteration() override;

    bool is_exhausted() const override;
    bool has_scored_the_starts() const override { return record.unfinished.covers(start_points_); }
    Index failures() const override { return failures_; }

    /// Ends the workers. Throws if one turns out to have printed more answers than it was given points.
    void finish();

    /// Returns the cause of one of the failures.
    std::string trouble() const { return dealer_->trouble(); }

    PoolRecord record;
    std::optional<EvaluationLog> log;

  private:
    struct Batch {
        std::vector<std::shared_ptr<Call>> calls;
        std::size_t ended = 0;  ///< The calls before this one are known to have ended.
        Stopwatch clock;
    };

    std::shared_ptr<Call> call_for(Point point);
    bool find_ended_batch();
    BatchProgress progress() const;

    /// Marks the log as spoilt if the work finds a worker out of step.
    void guarding_log(const std::function<void()>& work);

    std::unique_ptr<Dealer> dealer_;
    const Problem& problem_;
    Watcher watcher_;
    Matrix start_points_;  ///< They are as the objective sees them.
    std::set<std::vector<float>> starts_;
    std::vector<double> excesses_;
    std::vector<double> objectives_;
    std::vector<Batch> batches_;
    std::size_t ended_ = 0;
    std::map<Point, std::shared_ptr<Call>> not_yet_cached_;
    Index hits_in_launch_ = 0;
    Index failures_ = 0;
};

}  // namespace rookery
