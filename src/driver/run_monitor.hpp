// Connects a run to the process that it runs in: the console, the watchdog and the signals.
#pragma once

#include "src/config/config.hpp"
#include "src/driver/run_context.hpp"

namespace rookery {

class RunMonitor final : public Observer, public Reporter {
  public:
    explicit RunMonitor(const RunContext& context) : context_(context) {}

    /// Reads the name of the user's code and its time budget. It must be called before any of that code runs.
    void watch(const Config& config);

    /// Shows the progress of this solver from now on. `earlier_seconds` is the time that earlier starts have
    /// spent.
    void follow(const Solver& solver, double earlier_seconds);

    void before_scoring(const ProgressReport& report) override;
    void after_seeding(const ProgressReport& report, Index done, Index islands) override;
    void after_step(const ProgressReport& report) override { show(report, ""); }
    bool wants_to_stop() const override;
    bool has_given_up() const override;

    void note(const std::string& text) override { context_.console().note(text); }
    void warn(const std::string& text) override { context_.console().warn(text); }
    void show_progress(const std::string& detail) override;
    void begin_trial(const std::string& place) override;
    void end_trial() override;
    void objective_has_answered() override;

  private:
    void show(const ProgressReport& report, const std::string& detail) const;

    const RunContext& context_;
    const Solver* solver_ = nullptr;
    std::string user_code_;
    const char* best_label_ = "best";
    double budget_seconds_ = HUGE_VAL;
    double earlier_seconds_ = 0;
    bool has_searched_ = false;
};

}  // namespace rookery
