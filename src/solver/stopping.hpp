// When a run ends. These functions read only what every rank agrees on.
#pragma once

#include <optional>
#include <string_view>

#include "src/config/config.hpp"
#include "src/solver/progress.hpp"

namespace rookery {

/// What the ranks have agreed after a launch, beside the run's progress.
struct StopInputs {
    bool at_epoch_end = false;
    Index next_evaluations = 0;  ///< See Survey.
    bool converged = false;      ///< Every island has, and none will start afresh.
    bool signalled = false;
    double job_seconds = 0;
    double iteration_seconds = 0;     ///< Of the last launch; 0 before the first.
    Index iteration_evaluations = 0;  ///< The most that an iteration can make.
    Index restart_evaluations = 0;    ///< Due before the next iteration.
};

std::optional<std::string_view> reason_to_stop(const StopRules& rules, const Progress& progress,
                                               const StopInputs& inputs);

/// How many iterations the budgets surely allow; at least 1 while there is no reason to stop.
Index iterations_allowed(const StopRules& rules, const Progress& progress, const StopInputs& inputs);

/// Of the budget that is nearest its end.
double fraction_spent(const StopRules& rules, const Progress& progress, double seconds);

}  // namespace rookery
