// The layout in memory of a rank's part of the populations.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

/// A row is cut into tiles of this many coordinates. Folds are taken tile by tile, and slices are cut at tile
/// edges.
inline constexpr Index tile_size = 1024;

inline constexpr int pack_bytes = 16;

template <class Real>
inline constexpr int pack_size = pack_bytes / static_cast<int>(sizeof(Real));

/// A group of neighbouring coordinates. One memory access moves a pack, and one Philox block serves it.
template <class Real>
struct alignas(pack_bytes) Pack {
    Real at[pack_size<Real>];
};

template <class Real>
ROOKERY_FN Pack<Real> load_pack(const Real* row, Index pack) {
    return reinterpret_cast<const Pack<Real>*>(row)[pack];
}

template <class Real>
ROOKERY_FN void store_pack(Real* row, Index pack, Pack<Real> value) {
    reinterpret_cast<Pack<Real>*>(row)[pack] = value;
}

/// A *member* is an individual. Members are numbered from 0 on this rank, island after island. A member's
/// *row* holds this rank's slice of its coordinates, and a *column* is an index into a row.
struct Layout {
    Index dimensions;    ///< The number of coordinates in the whole problem.
    Index first;         ///< The coordinate in column 0.
    Index width;         ///< The number of columns in use.
    Index stride;        ///< The distance between rows in columns, which is a whole number of packs.
    Index population;    ///< The number of members on an island.
    Index first_island;  ///< The global number of this rank's island 0.
    Index islands;       ///< The number of islands on this rank.

    constexpr Index members() const { return islands * population; }
    constexpr Index global_member(Index member) const { return first_island * population + member; }

    /// Returns which thing a member gets when things go to all of the run's islands in round-robin order.
    constexpr Index round_robin_place(Index member, Index all_islands) const {
        return member % population * all_islands + first_island + member / population;
    }

    constexpr Range members_of(Range some) const { return items_of(some, population); }
    constexpr Index tiles() const { return divide_up(width, tile_size); }

    constexpr Range columns_of(Index tile) const {
        if (tiles() == 1) return {0, width};
        if (width % tile_size == 0) return {tile * tile_size, tile_size};
        return {tile * tile_size, least(tile_size, width - tile * tile_size)};
    }
};

}  // namespace rookery
