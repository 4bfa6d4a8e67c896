#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace rookery {

/// Interpolates linearly between the sorted values, as NumPy does by default. Returns NaN if there are no
/// values.
inline double quantile(std::vector<double> values, double part) {
    if (values.empty()) return NAN;
    std::ranges::sort(values);
    const double place = part * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     place - std::floor(place));
}

inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

}  // namespace rookery
