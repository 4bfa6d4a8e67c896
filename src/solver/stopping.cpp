#include "src/solver/stopping.hpp"

#include <algorithm>
#include <cmath>

namespace rookery {
namespace {

/// An iteration cannot always be cut short, so none is begun that would end this much too late.
constexpr double tolerated_overrun = 0.5;

bool out_of_time(std::optional<double> limit, double spent, const StopInputs& inputs) {
    return limit && (spent >= *limit || spent + inputs.iteration_seconds > *limit + tolerated_overrun);
}

Index iterations_affordable(Index budget, const Progress& progress, const StopInputs& inputs) {
    const Index left = budget - progress.evaluations - inputs.restart_evaluations;
    const bool next_fits = inputs.next_evaluations > 0 && inputs.next_evaluations <= left;
    return greatest<Index>(left / inputs.iteration_evaluations, next_fits ? 1 : 0);
}

/// Until a point is feasible, the gain is that of the violation.
bool is_slight_gain(Score<double> then, Score<double> now, double tolerance) {
    const auto is_slight = [&](double from, double to) { return from - to < tolerance * std::abs(from); };
    if (then.violation == now.violation) return is_slight(then.value, now.value);
    return !now.feasible() && is_slight(then.violation, now.violation);
}

}  // namespace

std::optional<std::string_view> reason_to_stop(const StopRules& rules, const Progress& progress,
                                               const BestScore& record, const StopInputs& inputs) {
    if (inputs.at_epoch_end) {
        const Index since_gain = progress.iteration - inputs.record_age - record.last_gain;
        if (rules.target_is_reached_by(record.best) == true) return "target";
        if (rules.bound && record.best.feasible() && record.best.value <= *rules.bound) return "optimal";
        if (rules.stall && since_gain >= *rules.stall) return "stall";
        if (inputs.earlier_best && is_slight_gain(*inputs.earlier_best, record.best, rules.tolerance))
            return "stall";
        if (inputs.exhausted) return "exhausted";
        if (inputs.converged) return "converged";
        const bool has_settled = rules.patience ? since_gain >= *rules.patience : inputs.has_settled;
        if (rules.when_settled && has_settled) return "settled";
    }
    if (progress.iteration >= rules.iteration_limit()) return "iterations";
    if (rules.evaluations && iterations_affordable(*rules.evaluations, progress, inputs) < 1)
        return "evaluations";
    if (out_of_time(rules.seconds, progress.seconds, inputs)) return "seconds";
    if (inputs.cancelled) return "cancelled";
    if (out_of_time(rules.job_seconds, inputs.job_seconds, inputs)) return "job_seconds";
    if (inputs.was_cut_short) return inputs.job_is_over ? "job_seconds" : "seconds";
    return std::nullopt;
}

Index iterations_allowed(const StopRules& rules, const Progress& progress, const StopInputs& inputs) {
    Index allowed = rules.iteration_limit() - progress.iteration;
    if (rules.evaluations)
        allowed = least(allowed, iterations_affordable(*rules.evaluations, progress, inputs));
    const auto fit_in = [&](std::optional<double> limit, double spent) {
        if (!limit || inputs.iteration_seconds <= 0) return;
        const double fitting = std::ceil((*limit - spent) / inputs.iteration_seconds);
        if (fitting < static_cast<double>(allowed)) allowed = static_cast<Index>(fitting);
    };
    fit_in(rules.seconds, progress.seconds);
    fit_in(rules.job_seconds, inputs.job_seconds);
    return allowed;
}

bool budgets_are_ample(const StopRules& rules, const Progress& progress, const StopInputs& inputs,
                       Index iterations, Index seeding_evaluations) {
    constexpr double margin = 3;
    const auto count = static_cast<double>(iterations);
    const double evaluations = margin * (count * static_cast<double>(inputs.iteration_evaluations) +
                                         static_cast<double>(seeding_evaluations));
    const double seconds = margin * count * inputs.iteration_seconds;
    if (rules.evaluations && static_cast<double>(*rules.evaluations - progress.evaluations) < evaluations)
        return false;
    return progress.seconds + seconds < rules.seconds.value_or(HUGE_VAL) &&
           inputs.job_seconds + seconds < rules.job_seconds.value_or(HUGE_VAL);
}

double fraction_spent(const StopRules& rules, const Progress& progress, double seconds) {
    const auto part = [](auto spent, auto budget) {
        return budget > 0 ? static_cast<double>(spent) / static_cast<double>(budget) : 0.0;
    };
    return std::max({part(progress.iteration, rules.iteration_limit()),
                     part(progress.evaluations, rules.evaluations.value_or(0)),
                     part(seconds, rules.seconds.value_or(0))});
}

}  // namespace rookery
