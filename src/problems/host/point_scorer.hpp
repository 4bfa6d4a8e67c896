#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "kernels/problem/problem.hpp"

namespace rookery {

struct Answer {
    enum class Kind : Index { none, given, failed };

    Kind kind = Kind::none;
    double value = 0;
    double violation = 0;

    /// A given answer has each g, and then each h, that the problem lists.
    std::vector<double> constraints = {};

    /// If there are several objectives, `value` is 0, or NaN unless all are finite.
    std::vector<double> objectives = {};

    /// Returns a given answer of one or several values, whose violation includes that of its constraints.
    static Answer of(std::span<const double> values, double violation, std::span<const double> constraints,
                     const ConstraintList& list);
};

/// Returns how many values the objective gives at a point.
inline std::size_t value_count(const Problem& problem) {
    return greatest<std::size_t>(problem.objectives.size(), 1);
}

/// Returns the names, values and slacks of an answer's constraints.
std::vector<ConstraintRecord> records_of(std::span<const double> constraints, const ConstraintList& list);

/// A scorer throws this once it finds that some of its answers belong to other points.
class OutOfStep : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

/// A worker's place among those of all ranks.
struct WorkerNumber {
    Index number;
    Index workers;
};

/// Each thread calls a host objective through its own scorer. A call that throws ends the run.
class PointScorer {
  public:
    virtual ~PointScorer() = default;

    /// Scores each of the points. It may leave them unanswered once `cancelled` is set. It may also withdraw
    /// the last answer of the call before, which must still be where it was.
    virtual void score(const double* points, std::span<Answer> answers,
                       const std::atomic<bool>& cancelled) = 0;

    /// Returns whether it gains by being given several points at once. Otherwise each is reported as it ends.
    virtual bool takes_batches() const { return false; }

    /// Returns whether it must get a rank's whole share of a batch at once, however long that takes.
    virtual bool takes_whole_batches() const { return false; }

    /// Returns whether it must be called on the thread that runs the solver. It is then the rank's only one.
    virtual bool needs_the_solvers_thread() const { return false; }

    /// Returns why it last failed or gave no answer. The text is empty if that has never happened.
    virtual std::string trouble() const = 0;

    /// This is called after the last point.
    virtual void finish() {}
};

}  // namespace rookery
