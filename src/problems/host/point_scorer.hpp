#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "kernels/problem/problem.hpp"

namespace rookery {

/// Says how to run a command as a worker.
struct HostRules {
    std::vector<std::string> command;
    std::string folder;
    std::optional<double> timeout;
};

struct Answer {
    enum class Kind : Index { none, given, failed };

    Kind kind = Kind::none;
    double value = 0;
    double violation = 0;
};

/// Each thread calls a host objective through its own scorer. A call throws if the answers can no longer be
/// trusted.
class PointScorer {
  public:
    virtual ~PointScorer() = default;

    /// Scores each of the points. It may leave them unanswered once `cancelled` is set.
    virtual void score(const double* points, std::span<Answer> answers,
                       const std::atomic<bool>& cancelled) = 0;

    /// Returns why it last failed or gave no answer. The text is empty if that has never happened.
    virtual std::string trouble() const = 0;

    /// Says that a new batch begins. Until the next one does, score() may withdraw an answer that it gave
    /// earlier.
    virtual void begin_batch() {}

    /// This is called after the last point.
    virtual void finish() {}
};

/// Both throw InputError if the objective cannot be started.
std::unique_ptr<PointScorer> load_library(const std::string& path, const Problem& problem);
std::unique_ptr<PointScorer> start_worker(const HostRules& rules, Index dimensions);

}  // namespace rookery
