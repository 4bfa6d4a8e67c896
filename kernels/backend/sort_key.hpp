// The element that a back end's Sort puts in order, and a search of what it has sorted.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

/// Keys are ordered by segment, then by score, and then by place.
struct SortKey {
    double violation;
    double value;
    Word32 segment;
    Word32 place;  ///< It must be unique within a segment.

    constexpr bool operator<(const SortKey& other) const {
        if (segment != other.segment) return segment < other.segment;
        if (violation != other.violation) return violation < other.violation;
        return value != other.value ? value < other.value : place < other.place;
    }
};

/// Returns the first index below `count` at which the test holds, or `count`. It must hold at all later ones.
template <class Test>
ROOKERY_FN Index first_where(Index count, Test holds) {
    Index first = 0;
    while (first < count) {
        const Index middle = (first + count) / 2;
        if (holds(middle)) {
            count = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

}  // namespace rookery
