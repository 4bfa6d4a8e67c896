#pragma once

#include "src/driver/loaded_run.hpp"

namespace rookery {

struct Evaluation {
    double value;  ///< Infinite where the objective is not finite.
    double violation;
    bool feasible;
    bool in_bounds;
    std::string backend;
};

/// The objective at the point that point_of() gives, by the kernels that a run would use. Collective.
Evaluation evaluate(Entries entries, const std::function<Matrix(const Problem&)>& point_of,
                    const RunContext& context);

/// Scores a point in each row as it stands: in bounds or not, but with whole integers. The objective is ready
/// to run.
std::vector<Score<double>> scores_at(Matrix points, Config config, const Hardware& hardware);

}  // namespace rookery
