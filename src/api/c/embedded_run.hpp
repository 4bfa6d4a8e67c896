// One run inside a C program. It keeps what the console would have printed, and the best point so far.
#pragma once

#include "rookery/rookery.h"
#include "src/api/answer_rows.hpp"
#include "src/api/c/reply.hpp"
#include "src/api/c/settings.hpp"
#include "src/driver/caller.hpp"

namespace rookery::c {

/// Some points, and the room for their rows of answers.
struct Batch {
    Index count;
    Index dimensions;
    const double* points;
    std::span<double> values;
};

/// It fills in the batch's values, or returns false to stop the run.
using BatchFunction = std::function<bool(const Batch&)>;

class EmbeddedRun final : public Caller {
  public:
    /// The flags are those of rookery_create().
    explicit EmbeddedRun(int flags) : flags_(flags) {}

    /// Runs to the end on this thread. If `function` is empty, the keys name the objective.
    Reply solve(const Settings& settings, const BatchFunction& function) noexcept;

    /// Any thread may call this, and so may a signal handler.
    void stop() noexcept { wants_to_stop_ = true; }

    /// Another thread may call this only while the run waits within its function.
    rookery_result best() const noexcept;

    void note(const std::string& /*text*/) override {}
    void warn(const std::string& text) override { warnings_ += text + '\n'; }
    void show_progress(double /*fraction*/, const std::string& /*text*/) override {}
    bool wants_to_stop() const override { return wants_to_stop_; }
    bool has_given_up() const override { return has_given_up_; }
    void before_search(const Config& config, const Hardware& hardware) override;
    void before_scoring() override {}
    void after_resuming(Solver& solver, const Config& config) override;
    void after_step(Solver& solver) override { iterations_ = solver.report().iteration; }
    void after_search(Solver& solver, const Config& config, const Result& result) override;

  private:
    class Scorer;

    Result search(const Settings& settings, const BatchFunction& function);
    void take_best(const Result& result, std::vector<double> position, Score<double> score);
    Reply conclude(const Result& result);

    int flags_;
    std::atomic<bool> wants_to_stop_ = false;
    std::atomic<bool> has_given_up_ = false;
    std::exception_ptr thrown_by_function_;

    BestAnswer best_;
    Index dimensions_ = 0;
    Index values_per_point_ = 1;
    Index iterations_ = 0;
    std::string stop_reason_ = "running";
    std::string warnings_;
    std::optional<std::vector<double>> whole_position_;  ///< A Result leaves out a long position.
};

}  // namespace rookery::c
