#pragma once

#include <vector>

#include "kernels/objective/closing.hpp"

namespace rookery::cpu {

/// An objective outside Rookery's kernels, such as a simulation.
class HostObjective {
  public:
    virtual ~HostObjective() = default;

    /// `points` are in natural units, one after another. A point is left unscored if the run stops first.
    virtual std::vector<Outcome<double>> score(const std::vector<double>& points) = 0;
};

}  // namespace rookery::cpu
