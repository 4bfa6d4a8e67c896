// NSGA-II's crowding distance. For each objective, it adds the gap between a point's two neighbours in its
// front, as a fraction of that front's range. A point at either end is infinitely far from the crowd.
#pragma once

#include "kernels/algorithms/nsga/pool.hpp"

namespace rookery::nsga {

/// An item is a value.
struct KeysByFront {
    static constexpr const char* header = __FILE__;

    Pool pool;
    SortKey* keys;

    ROOKERY_FN void operator()(Index item) const { keys[item] = pool.value_key(item, pool.fronts); }
};

struct Gaps {
    double* of_points;  ///< They are laid out as Pool::values are.
    /// Each segment has the least and the greatest value of each of its fronts, of which there are up to
    /// Pool::length.
    double* lows;
    double* highs;
};

/// An item is a value.
struct MeasureGaps {
    static constexpr const char* header = __FILE__;

    Pool pool;
    const SortKey* sorted;
    Gaps gaps;

    ROOKERY_FN void operator()(Index item) const {
        const Index at = item % pool.length;
        const Index first = item - at;
        const SortKey own = sorted[item];
        const int front = int(own.violation);
        if (front >= pool.repeated()) return;
        const bool is_first = at == 0 || sorted[item - 1].violation != own.violation;
        const bool is_last = at + 1 == pool.length || sorted[item + 1].violation != own.violation;
        if (is_first) gaps.lows[first + front] = own.value;
        if (is_last) gaps.highs[first + front] = own.value;
        gaps.of_points[first + own.place] =
            is_first || is_last ? math::infinity<double>() : sorted[item + 1].value - sorted[item - 1].value;
    }
};

/// An item is a point.
struct KeysByCrowding {
    static constexpr const char* header = __FILE__;

    Pool pool;
    Gaps gaps;
    SortKey* keys;

    ROOKERY_FN void operator()(Index item) const {
        const Index island = item / pool.length;
        const Index place = item % pool.length;
        const int front = pool.fronts[item];
        double distance = 0;
        for (Index k = 0; front < pool.repeated() && k < pool.objectives; ++k) {
            const Index first = (island * pool.objectives + k) * pool.length;
            const double range = gaps.highs[first + front] - gaps.lows[first + front];
            if (range > 0 && math::is_finite(range)) distance += gaps.of_points[first + place] / range;
        }
        keys[item] = pool.survival_key(island, place, -distance);
    }
};

}  // namespace rookery::nsga
