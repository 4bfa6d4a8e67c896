// What follows from a result's other fields, whether a solver has just made it or a file has held it.
#pragma once

#include "kernels/core/score.hpp"
#include "kernels/problem/problem.hpp"
#include "rookery/types.hpp"

namespace rookery {

/// Returns whether a result holds one best position. It does not if that is too long, or if it has a front's
/// instead.
inline bool has_best_position(const Result& result) {
    return result.dimensions <= Result::most_coordinates && (!result.front || result.front->values.empty());
}

/// The solver's reason "cancelled" is reported and saved by the driver as "signal".
inline Status status_of_run(std::string_view stop_reason, bool feasible) {
    if (stop_reason == "cancelled" || stop_reason == "signal" || stop_reason == "job_seconds")
        return Status::interrupted;
    return feasible ? Status::done : Status::no_feasible_point;
}

/// Returns the best score as the kernels minimise it.
inline Score<double> best_score_of(const Result& result, const Problem& problem) {
    return Score<double>::of(result.violation, problem.signed_value(result.best_value));
}

}  // namespace rookery
