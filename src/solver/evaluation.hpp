#pragma once

#include "src/config/config.hpp"
#include "src/solver/crew.hpp"

namespace rookery {

struct Evaluation {
    double value;  ///< Infinite where the objective is not finite.
    double violation;
    bool feasible;
    bool in_bounds;
    std::string backend;
};

/// The objective at one point, by the kernels that a run would use. Collective, and each rank does it all.
Evaluation evaluate(Config config, const Matrix& point, const Crew& crew);

}  // namespace rookery
