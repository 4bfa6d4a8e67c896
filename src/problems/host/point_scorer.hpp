#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "src/config/config.hpp"

namespace rookery {

struct Answer {
    enum class Kind : Index { none, given, failed };

    Kind kind = Kind::none;
    double value = 0;
    double violation = 0;
};

/// One thread's way to a host objective. A call throws if its answers can no longer be trusted.
class PointScorer {
  public:
    virtual ~PointScorer() = default;

    /// Answers for each of the points. It may leave them unanswered once `cancelled` is set.
    virtual void score(const double* points, std::span<Answer> answers,
                       const std::atomic<bool>& cancelled) = 0;

    /// Why it last failed or gave no answer; empty if it never has.
    virtual std::string trouble() const = 0;

    /// Whether it was cancelled while it still seemed busy with a point that it had already answered.
    virtual bool doubts_last_answer() const { return false; }

    /// Called after the last point.
    virtual void finish() {}
};

/// Both throw InputError if the objective cannot be started.
std::unique_ptr<PointScorer> load_library(const HostRules& rules, const Problem& problem);
std::unique_ptr<PointScorer> start_worker(const HostRules& rules, Index dimensions);

}  // namespace rookery
