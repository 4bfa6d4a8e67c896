// What a back end's Sort puts in order.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

/// Segments follow each other. Within one, the better score comes first, and then the lower place.
struct SortKey {
    double violation;
    double value;
    Word32 segment;
    Word32 place;  ///< No two in a segment have the same.

    constexpr bool operator<(const SortKey& other) const {
        if (segment != other.segment) return segment < other.segment;
        if (violation != other.violation) return violation < other.violation;
        return value != other.value ? value < other.value : place < other.place;
    }
};

}  // namespace rookery
