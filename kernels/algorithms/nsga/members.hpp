// The members of the islands, and the steps that copy them. An island keeps its members in the order in which
// they survived, so a lower place means a better front, or a less crowded part of the same one.
#pragma once

#include "kernels/algorithms/nsga/pool.hpp"
#include "kernels/islands/steps.hpp"

namespace rookery::nsga {

/// A member's row holds its position, its violation, the variation that made it, and its values. So it
/// migrates as it is.
struct RowShape {
    Index violation;  ///< The column of the violation, which follows the position's padding.
    Index objectives;
    Index columns;  ///< It is a whole number of packs.

    constexpr Index variation() const { return violation + 1; }
    constexpr Index values() const { return violation + 2; }
};

/// The rows that make up the pools. The places after an island's newcomers are empty.
template <class Real>
struct PoolRows {
    RowShape shape;
    Index population;
    const Real* members;
    const Real* newcomers;
    Index newcomers_on_each;

    ROOKERY_FN bool holds(Index place) const { return place < population + newcomers_on_each; }

    ROOKERY_FN const Real* row(Index island, Index place) const {
        return place < population
                   ? members + (island * population + place) * shape.columns
                   : newcomers + (island * newcomers_on_each + place - population) * shape.columns;
    }
};

/// An item is a place in a pool.
template <class Real>
struct FillPool {
    static constexpr const char* header = __FILE__;

    Pool pool;
    PoolRows<Real> rows;

    ROOKERY_FN void operator()(Index item) const {
        const Index island = item / pool.length;
        const Index place = item % pool.length;
        const Real* row = rows.holds(place) ? rows.row(island, place) : nullptr;
        const double violation = row != nullptr ? row[rows.shape.violation] : math::infinity<Real>();
        pool.violations[item] = violation;
        for (Index k = 0; k < pool.objectives; ++k)
            pool.value(island, k, place) = violation == 0 ? row[rows.shape.values() + k] : 0;
    }
};

/// Copies so many rows of each pool. An item is one pack of one row.
template <class Real>
struct CopyRows {
    static constexpr const char* header = __FILE__;

    PoolRows<Real> rows;
    const SortKey* order;  ///< If it is null, the first members are copied.
    Index on_each;
    Index first_island;  ///< This island's rows go to the start of `to`.
    Real* to;

    ROOKERY_FN void operator()(Index item) const {
        const Index packs = rows.shape.columns / pack_size<Real>;
        const Index island = item / packs / on_each;
        const Index at = item / packs % on_each;
        const Index place = order != nullptr ? order[island * 2 * rows.population + at].place : at;
        store_pack(to, item - first_island * on_each * packs,
                   load_pack(rows.row(island, place), item % packs));
    }
};

/// An island has no one best value, so it reports only its least violation. An item is an island.
template <class Real>
struct ReportIsland {
    static constexpr const char* header = __FILE__;

    PoolRows<Real> rows;
    const Word64* unscored;
    IslandReport* reports;

    ROOKERY_FN void operator()(Index island) const {
        const double violation = rows.row(island, 0)[rows.shape.violation];
        reports[island] = {{violation, math::is_finite(violation) ? 0 : violation}, unscored[island]};
    }
};

}  // namespace rookery::nsga
