#pragma once

#include "src/driver/loaded_run.hpp"
#include "src/solver/score_points.hpp"

namespace rookery {

struct Evaluation : PointValues {
    bool in_bounds;
    std::string backend;
};

/// Scores the point that point_of() gives, as a run would. It is collective.
Evaluation evaluate(Entries entries, const std::function<Matrix(const Problem&)>& point_of,
                    const RunContext& context);

}  // namespace rookery
