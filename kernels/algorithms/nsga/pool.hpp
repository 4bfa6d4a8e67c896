// The *pool* of an island is its members followed by their children, from which the next members are chosen.
// Its scores are held in double precision, so that one copy of the code serves both precisions.
#pragma once

#include "kernels/backend/sort_key.hpp"
#include "kernels/core/real.hpp"

namespace rookery::nsga {

/// A *segment* is one objective of one island.
struct Pool {
    Index objectives;
    Index length;  ///< The number of places in an island's pool.
    double* violations;
    double* values;  ///< Each segment has `length`. They are 0 where the violation is not.
    int* fronts;     ///< Front 0 holds the points that nothing dominates.

    /// These two come after every real front. A point is repeated if an earlier one has all its values.
    constexpr int repeated() const { return int(length); }
    constexpr int infeasible() const { return int(length) + 1; }

    constexpr Range places_of(Range islands) const { return items_of(islands, length); }
    constexpr Range segments_of(Range islands) const { return items_of(islands, objectives); }
    constexpr Range values_of(Range islands) const { return items_of(islands, objectives * length); }

    ROOKERY_FN double& value(Index island, Index objective, Index place) const {
        return values[(island * objectives + objective) * length + place];
    }

    ROOKERY_FN int& front(Index island, Index place) const { return fronts[island * length + place]; }

    /// Returns the key that orders a value within its segment: by its point's entry in `leading`, and then by
    /// itself.
    template <class Number>
    ROOKERY_FN SortKey value_key(Index item, const Number* leading) const {
        const Index segment = item / length;
        const Index place = item % length;
        const Index point = segment / objectives * length + place;
        return {double(leading[point]), values[item], Word32(segment), Word32(place)};
    }

    /// Returns the key by which a point survives. Within a front, the lower `standing` wins.
    ROOKERY_FN SortKey survival_key(Index island, Index place, double standing) const {
        const int own = front(island, place);
        return {double(own), own == infeasible() ? violations[island * length + place] : standing,
                Word32(island), Word32(place)};
    }
};

}  // namespace rookery::nsga
