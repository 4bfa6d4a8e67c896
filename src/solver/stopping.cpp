#include "src/solver/stopping.hpp"

#include <algorithm>
#include <cmath>

namespace rookery {
namespace {

/// An iteration cannot be cut short, so none is begun that would end this much too late.
constexpr double tolerated_overrun = 0.5;

bool out_of_time(std::optional<double> limit, double spent, const Outlook& outlook) {
    return limit && (spent >= *limit || spent + outlook.iteration_seconds > *limit + tolerated_overrun);
}

Index iterations_affordable(Index budget, const Progress& progress, const Outlook& outlook) {
    const Index left = budget - progress.evaluations - outlook.restart_evaluations;
    const bool next_fits = outlook.next_evaluations > 0 && outlook.next_evaluations <= left;
    return greatest<Index>(left / outlook.iteration_evaluations, next_fits ? 1 : 0);
}

}  // namespace

std::optional<std::string_view> reason_to_stop(const StopRules& rules, const Progress& progress,
                                               const Outlook& outlook) {
    if (outlook.at_epoch_end) {
        const Record& record = progress.overall;
        if (rules.target_is_reached_by(record.best) == true) return "target";
        if (rules.stall && progress.iteration - record.last_gain >= *rules.stall) return "stall";
        if (outlook.converged) return "converged";
    }
    if (progress.iteration >= rules.iterations) return "iterations";
    if (rules.evaluations && iterations_affordable(*rules.evaluations, progress, outlook) < 1)
        return "evaluations";
    if (out_of_time(rules.seconds, progress.seconds, outlook)) return "seconds";
    if (outlook.signalled) return "signal";
    if (out_of_time(rules.job_seconds, outlook.job_seconds, outlook)) return "job_seconds";
    return std::nullopt;
}

Index iterations_allowed(const StopRules& rules, const Progress& progress, const Outlook& outlook) {
    Index allowed = rules.iterations - progress.iteration;
    if (rules.evaluations)
        allowed = least(allowed, iterations_affordable(*rules.evaluations, progress, outlook));
    const auto fit_in = [&](std::optional<double> limit, double spent) {
        if (!limit || outlook.iteration_seconds <= 0) return;
        const double fitting = std::ceil((*limit - spent) / outlook.iteration_seconds);
        if (fitting < static_cast<double>(allowed)) allowed = static_cast<Index>(fitting);
    };
    fit_in(rules.seconds, progress.seconds);
    fit_in(rules.job_seconds, outlook.job_seconds);
    return allowed;
}

double fraction_spent(const StopRules& rules, const Progress& progress, double seconds) {
    const auto part = [](auto spent, auto budget) {
        return budget > 0 ? static_cast<double>(spent) / static_cast<double>(budget) : 0.0;
    };
    return std::max({part(progress.iteration, rules.iterations),
                     part(progress.evaluations, rules.evaluations.value_or(0)),
                     part(seconds, rules.seconds.value_or(0))});
}

}  // namespace rookery
