#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/core/score.hpp"

namespace rookery {

/// The errors by which a benchmark measures a run. Unlike stop.target, none of them ends it.
struct Targets {
    double optimum = 0;               ///< It is negated when maximising, as scores are.
    std::vector<double> errors = {};  ///< They are in falling order.

    /// Returns how many of the errors the score is within.
    std::size_t reached_by(Score<double> score) const {
        const auto is_reached = [&](double error) { return std::abs(score.value - optimum) <= error; };
        return score.feasible() ? static_cast<std::size_t>(std::ranges::count_if(errors, is_reached)) : 0;
    }
};

}  // namespace rookery
