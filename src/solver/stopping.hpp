// When a run ends. These functions read only what all ranks have agreed on, so all ranks get the same answer.
#pragma once

#include <optional>
#include <string_view>

#include "src/solver/progress.hpp"
#include "src/solver/specification.hpp"

namespace rookery {

/// What the ranks have agreed on after a launch, beside the run's progress.
struct StopInputs {
    bool at_epoch_end = false;
    Index next_evaluations = 0;  ///< It bounds the next iteration's evaluations, or is 0 for the usual count.
    bool converged = false;      ///< Every island has converged, and none will start afresh.
    bool has_settled = false;    ///< The schedule or the incumbent finds more search pointless.
    bool exhausted = false;      ///< The search space has no point left that has not been scored.
    bool cancelled = false;
    double job_seconds = 0;
    double iteration_seconds = 0;     ///< It is taken from the last launch, and is 0 before the first.
    Index iteration_evaluations = 0;  ///< No iteration makes more evaluations than this.
    Index restart_evaluations = 0;    ///< Restarts will make so many before the next iteration.
    bool was_cut_short = false;       ///< The seeding or an iteration was abandoned, so the run cannot go on.
    bool job_is_over = false;         ///< Some rank's clock is past the job's limit.

    /// The run's best score `stall` iterations ago, if there is a tolerance to hold its gain against.
    std::optional<Score<double>> earlier_best = {};

    Index record_age = 0;  ///< The record that the rules are given is that of so many iterations ago.
};

/// Returns the name of a rule, "optimal", "converged", "exhausted", "settled" or "cancelled". `record` is the
/// best score of the whole run.
std::optional<std::string_view> reason_to_stop(const StopRules& rules, const Progress& progress,
                                               const BestScore& record, const StopInputs& inputs);

/// Returns how many iterations the budgets surely allow. It is at least 1 while there is no reason to stop.
Index iterations_allowed(const StopRules& rules, const Progress& progress, const StopInputs& inputs);

/// Returns whether the budgets of evaluations and of time will last for so many more iterations with room to
/// spare, even if every island starts afresh meanwhile at the cost of `seeding_evaluations`.
bool budgets_are_ample(const StopRules& rules, const Progress& progress, const StopInputs& inputs,
                       Index iterations, Index seeding_evaluations);

/// Returns the part that is gone of the budget that is nearest its end.
double fraction_spent(const StopRules& rules, const Progress& progress, double seconds);

}  // namespace rookery
