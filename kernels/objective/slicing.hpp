// The data that ranks exchange while they score a row of which each holds a slice.
#pragma once

#include "kernels/objective/fold.hpp"

namespace rookery {

/// Slices are cut at tile edges, and the first are the largest.
constexpr Range tiles_of_slice(Index dimensions, Index slices, Index slice) {
    return even_share(divide_up(dimensions, tile_size), slices, slice);
}

/// Calls visit(first, size), in order, for the largest subtrees of step 5 in fold.hpp that together cover
/// `tiles`. Each size is a power of two, so a subtree may run past the last of `all_tiles`.
template <class Visit>
constexpr void each_subtree(Range tiles, Index all_tiles, Visit visit) {
    for (Index first = tiles.first, size = 1; first < tiles.end(); first += size) {
        size = 1;
        while (first % (2 * size) == 0 && first + size < all_tiles &&
               least(first + 2 * size, all_tiles) <= tiles.end()) {
            size *= 2;
        }
        visit(first, size);
    }
}

template <class Real>
struct Slicing {
    bool sliced;
    Index slices;
    Index reach;
    Real* own_edges;      ///< Each member's first `reach` coordinates, as the objective sees them.
    Real* next_edges;     ///< The same coordinates of the next slice.
    Index most_subtrees;  ///< The largest number of subtrees in any slice.
    Partial<Real>* own_subtrees;
    Partial<Real>* all_subtrees;  ///< The subtrees of every slice, one slice after another.
};

}  // namespace rookery
