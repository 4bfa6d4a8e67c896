#pragma once

#include "src/driver/loaded_run.hpp"

namespace rookery {

struct Evaluation {
    std::vector<double> values;  ///< There is one for each objective. All are infinite if any is not finite.
    double violation;
    bool feasible;
    bool in_bounds;
    std::string backend;
};

/// Scores the point that point_of() gives, as a run would. It is collective.
Evaluation evaluate(Entries entries, const std::function<Matrix(const Problem&)>& point_of,
                    const RunContext& context);

}  // namespace rookery
