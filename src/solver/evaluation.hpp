#pragma once

#include "src/solver/preparation.hpp"

namespace rookery {

struct Evaluation {
    double value;  ///< Infinite where the objective is not finite.
    double violation;
    bool feasible;
    bool in_bounds;
    std::string backend;
};

/// The objective at the point that point_of() gives, by the kernels that a run would use. Collective.
Evaluation evaluate(Entries entries, const std::function<Matrix(Index dimensions)>& point_of,
                    const Crew& crew);

}  // namespace rookery
