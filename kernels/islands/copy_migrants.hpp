#pragma once

#include "kernels/core/layout.hpp"

namespace rookery {

/// Copies migrants between the buffer of one group of islands, where they lie side by side, and the buffer of
/// the whole mix, where they lie among those of other groups. An item is one pack of one of the group's rows.
struct CopyMigrants {
    static constexpr const char* header = __FILE__;

    Pack<double>* group_rows;
    Pack<double>* mixed_rows;
    const Index* places;  ///< For each of the group's islands, its number in the mix.
    Index first_place;    ///< This island's migrants come first in `mixed_rows`.
    Index packs_per_island;
    bool to_mix;

    ROOKERY_FN void operator()(Index item) const {
        const Index place = places[item / packs_per_island] - first_place;
        Pack<double>& mixed = mixed_rows[place * packs_per_island + item % packs_per_island];
        if (to_mix) {
            mixed = group_rows[item];
        } else {
            group_rows[item] = mixed;
        }
    }
};

}  // namespace rookery
