#include "src/problems/precision.hpp"

#include <fmt/format.h>

#include "kernels/problem/held_bound.hpp"

namespace rookery {

void check_precision(const Problem& problem, Precision precision, std::vector<std::string>& warnings) {
    const bool is_single = precision == Precision::single;
    // A move is at most several ranges long, and must not overflow.
    const double most = is_single ? 1e37 : 1e307;
    const bool varies = problem.lower.varies() || problem.upper.varies() || problem.is_scaled();
    std::optional<Index> collapsed;
    std::optional<Index> coarse;
    for (Index i = varies ? problem.dimensions - 1 : 0; i >= 0; --i) {
        for (const auto& [key, bound] :
             {std::pair{"problem.lower", problem.lower[i]}, {"problem.upper", problem.upper[i]}}) {
            if (std::abs(bound) <= most) continue;
            throw KeyError(
                key, fmt::format("{} = {} is past {}, the most that this compute.precision can search", key,
                                 bound, most));
        }
        if (!is_single) continue;
        const Scale<double> scale = problem.scale(i);
        const double lower = held_bound<float>(scale.lower, -1, scale.integer);
        const double upper = held_bound<float>(scale.upper, +1, scale.integer);
        if (lower > upper) {
            throw KeyError(
                "compute.precision",
                fmt::format(
                    "single precision has no number from {} to {}, which are the bounds of coordinate {}; "
                    "set compute.precision=double",
                    scale.lower, scale.upper, i));
        }
        if (lower == upper && scale.lower < scale.upper) collapsed = i;
        if (scale.integer && std::max(-lower, upper) > 0x1p24) coarse = i;
    }
    if (collapsed) {
        warnings.push_back(fmt::format(
            "single precision cannot tell the bounds of coordinate {} apart, so it stays fixed", *collapsed));
    }
    if (coarse) {
        warnings.push_back(
            fmt::format("single precision skips integers past 16777216, so coordinate {} cannot take every "
                        "value in its bounds",
                        *coarse));
    }
}

}  // namespace rookery
