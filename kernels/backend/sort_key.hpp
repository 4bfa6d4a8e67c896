// The element that a back end's Sort puts in order.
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

}  // namespace rookery
