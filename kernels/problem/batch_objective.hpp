#pragma once

#include <vector>

#include "kernels/objective/row_score.hpp"

namespace rookery {

/// An objective outside Rookery's kernels, such as a simulation, which takes all of an iteration's points at
/// once. Every rank holds the same islands, and so makes the same calls with the same points.
class BatchObjective {
  public:
    virtual ~BatchObjective() = default;

    /// Starts to score the points, which are in natural units and lie one after another.
    virtual void submit(std::vector<double> points) = 0;

    /// Returns whether a batch has ended, which must be the same on every rank. It may first wait for a small
    /// part of a second.
    virtual bool poll() { return true; }

    /// Asks for this batch and all later ones to end early. It may be called on some ranks only.
    virtual void cancel() {}

    /// Returns an outcome for each point of the batch that has ended. A cancelled point is marked unscored.
    virtual std::vector<Outcome<double>> outcomes() = 0;

    /// Returns the excesses of the problem's listed constraints at the points of the last outcomes(), point
    /// after point. See objective/constraints.hpp.
    virtual std::vector<double> excesses() { return {}; }

    /// Returns the values of several objectives in the same way. The value in each outcome is then 0.
    virtual std::vector<double> objectives() { return {}; }

    /// Returns how many points the islands should get through before they next wait for each other. While it
    /// is 0, there is one batch at a time. Otherwise more may be submitted before the first has ended. It
    /// must be the same on every rank, and has no effect on a run's result.
    virtual Index points_between_waits() const { return 0; }

    /// Returns which batch poll() has found to have ended. It counts, in the order of their submission, the
    /// batches whose outcomes have not been taken.
    virtual std::size_t ended_batch() const { return 0; }

    /// Says that the seeding or a launch has ended, so that its batches will never be submitted again.
    virtual void end_iteration() {}

    /// Returns whether the search space has finitely many points, all of which have been scored.
    virtual bool is_exhausted() const { return false; }

    /// Returns whether a first batch that was cancelled had scored every one of the problem's starts.
    virtual bool has_scored_the_starts() const { return false; }

    /// Returns how many points have failed so far, by a crash or a timeout, for example.
    virtual Index failures() const { return 0; }
};

struct ScoredBatch {
    std::vector<Outcome<double>> outcomes;
    std::vector<double> excesses;
    std::vector<double> objectives;

    /// Takes the batch that has ended.
    static ScoredBatch from(BatchObjective& objective) {
        return {objective.outcomes(), objective.excesses(), objective.objectives()};
    }
};

}  // namespace rookery
