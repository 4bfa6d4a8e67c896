#pragma once

#include <vector>

#include "kernels/objective/closing.hpp"

namespace rookery {

/// An objective outside Rookery's kernels, such as a simulation.
class BatchObjective {
  public:
    virtual ~BatchObjective() = default;

    /// `points` are in natural units, one after another. A point is left unscored if the run stops first.
    virtual std::vector<Outcome<double>> score(const std::vector<double>& points) = 0;
};

}  // namespace rookery
