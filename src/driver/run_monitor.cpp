#include "src/driver/run_monitor.hpp"

#include "src/driver/interruption.hpp"

namespace rookery {

void RunMonitor::watch(const Config& config) {
    user_code_ = config.kind->user_code();
    best_label_ = config.problem.has_front() ? "hypervolume" : "best";
    budget_seconds_ = config.parameters.find<double>("stop.seconds").value_or(HUGE_VAL);
}

void RunMonitor::follow(const Solver& solver, double earlier_seconds) {
    solver_ = &solver;
    earlier_seconds_ = earlier_seconds;
}

void RunMonitor::before_scoring(const ProgressReport& report) {
    if (Caller* caller = context_.caller()) return caller->before_scoring();
    // An epoch may take under 100 microseconds, so the watchdog is left alone where it has nothing to watch.
    if (user_code_.empty() && std::exchange(has_searched_, true)) return;
    const auto phase = user_code_.empty() ? Watchdog::Phase::unwatched : Watchdog::Phase::search;
    context_.watchdog().enter(phase, user_code_, budget_seconds_ - report.seconds);
}

void RunMonitor::after_seeding(const ProgressReport& report, Index done, Index islands) {
    show(report, fmt::format("  {} of {} islands", done, islands));
}

bool RunMonitor::wants_to_stop() const {
    return context_.caller() != nullptr ? context_.caller()->wants_to_stop() : interrupted();
}

bool RunMonitor::has_given_up() const {
    return context_.caller() != nullptr && context_.caller()->has_given_up();
}

void RunMonitor::show_progress(const std::string& detail) {
    if (solver_ != nullptr) show(solver_->report(), "  " + detail);
}

void RunMonitor::begin_trial(const std::string& place) {
    context_.watchdog().check_set_up();
    context_.watchdog().enter(Watchdog::Phase::trial, fmt::format("{}, tried at {},", user_code_, place),
                              budget_seconds_);
}

void RunMonitor::end_trial() { context_.watchdog().enter(Watchdog::Phase::set_up); }

void RunMonitor::objective_has_answered() {
    if (solver_ != nullptr) before_scoring(solver_->report());
}

void RunMonitor::show(const ProgressReport& report, const std::string& detail) const {
    const double in_this_start = report.seconds - earlier_seconds_;
    if (!context_.console().wants_progress(in_this_start)) return;
    const std::string best =
        std::isfinite(report.best_value)
            ? fmt::format("{:.8g}{}", report.best_value, report.feasible ? "" : " (not feasible)")
            : "none yet";
    context_.console().progress(in_this_start, report.fraction_spent,
                                fmt::format("{:.1f} s  iteration {}{}  {} {}", report.seconds,
                                            report.iteration, detail, best_label_, best));
}

}  // namespace rookery
