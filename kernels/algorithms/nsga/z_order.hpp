// Lays an island's pool along a Z-order curve through the ranks of its values. A point then comes after all
// that dominate it, and neighbouring points lie close together. So a tree of boxes over the curve lets
// FindFronts pass over most points (Lee, Zheng, Li and Lee 2007, on skylines in Z-order).
#pragma once

#include "kernels/algorithms/nsga/pool.hpp"
#include "kernels/algorithms/nsga/waiting.hpp"

namespace rookery::nsga {

/// A *leaf* is so many points of the curve, and a *branch* is so many leaves. Each is a bit of a word.
inline constexpr int fan_out = 32;

/// The rank of a point that is in no front. Such a point dominates nothing.
inline constexpr int no_rank = 0x7fffffff;

/// The least corner of each point, leaf or branch. A corner has a rank for each objective, and then the sum
/// of the ranks. A point dominates another if none of its ranks is greater, and its sum is less.
struct Corners {
    int* numbers;
    Index padded;  ///< The number of corners on an island, which is a multiple of fan_out.
    Index parts;   ///< The number of ranks and sums in a corner.

    ROOKERY_FN int* of(Index island, Index part) const { return numbers + (island * parts + part) * padded; }
};

struct Curve {
    Corners points;
    Corners leaves;
    Corners branches;
    int* fronts;            ///< Each island has points.padded, in the order of the curve.
    const SortKey* sorted;  ///< It gives each point's place in the pool.
    Word32* tickets;        ///< Each island has a counter, which is 0 between launches.
};

/// An item is a value.
struct KeysByValue {
    static constexpr const char* header = __FILE__;

    Pool pool;
    SortKey* keys;

    ROOKERY_FN void operator()(Index item) const { keys[item] = pool.value_key(item, pool.violations); }
};

/// Replaces each value by the number of lesser ones, so that equal values get equal ranks. An item is a
/// value.
struct RankValues {
    static constexpr const char* header = __FILE__;

    Pool pool;
    const SortKey* sorted;
    int* ranks;

    ROOKERY_FN void operator()(Index item) const {
        const Index first = item - item % pool.length;
        const SortKey own = sorted[item];
        const auto is_equal = [&](Index i) { return sorted[first + i].value == own.value; };
        const Index at = item - first;
        const bool is_tied = at > 0 && is_equal(at - 1);
        ranks[first + own.place] =
            own.violation > 0 ? no_rank : int(is_tied ? first_where(at, is_equal) : at);
    }
};

/// A key interleaves the leading bits of the ranks, and their sum breaks ties. An item is a point.
struct KeysAlongCurve {
    static constexpr const char* header = __FILE__;
    static constexpr Index most_bits = 52;  // A double holds so many exactly.

    Pool pool;
    const int* ranks;
    int rank_bits;
    SortKey* keys;

    ROOKERY_FN void operator()(Index item) const {
        const Index island = item / pool.length;
        const Index place = item % pool.length;
        const int bits = int(least<Index>(rank_bits, most_bits / pool.objectives));
        Word64 code = 0;
        Index sum = 0;
        for (Index k = 0; k < pool.objectives; ++k) {
            const int rank = ranks[(island * pool.objectives + k) * pool.length + place];
            for (int bit = 0; bit < bits; ++bit)
                code |= Word64(rank >> (rank_bits - bits + bit) & 1) << (bit * pool.objectives + k);
            sum += rank;
        }
        keys[item] = {pool.violations[item] > 0 ? math::infinity<double>() : double(code), double(sum),
                      Word32(island), Word32(place)};
    }
};

/// Writes the corners of a leaf and of its points, and sets aside the points that are in no front. An item is
/// a leaf.
struct FillLeaf {
    static constexpr const char* header = __FILE__;

    Pool pool;
    Curve curve;
    const int* ranks;

    ROOKERY_FN int rank_at(Index island, Index objective, Index at) const {
        const Index place = curve.sorted[island * pool.length + at].place;
        return ranks[(island * pool.objectives + objective) * pool.length + place];
    }

    ROOKERY_FN int first_front(Index island, Index at) const {
        if (at >= pool.length || rank_at(island, 0, at) == no_rank) return pool.infeasible();
        bool is_repeated = at > 0;
        for (Index k = 0; is_repeated && k < pool.objectives; ++k)
            is_repeated = rank_at(island, k, at) == rank_at(island, k, at - 1);
        return is_repeated ? pool.repeated() : pending;
    }

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* /*scratch*/) const {
        const Index leaves = curve.points.padded / fan_out;
        const Index island = item / leaves;
        const Index leaf = item % leaves;
        int* fronts = curve.fronts + island * curve.points.padded;
        const SortKey* sorted = curve.sorted + island * pool.length;
        const Index first = leaf * fan_out + team.rank();
        const Index end = (leaf + 1) * fan_out;
        for (Index at = first; at < end; at += team.size()) {
            fronts[at] = first_front(island, at);
            if (at < pool.length) pool.front(island, sorted[at].place) = fronts[at];
        }
        for (Index part = 0; part <= pool.objectives; ++part) {
            int lowest = no_rank;
            for (Index at = first; at < end; at += team.size()) {
                const int number = fronts[at] != pending    ? no_rank
                                   : part < pool.objectives ? rank_at(island, part, at)
                                                            : int(sorted[at].value);
                lowest = least(lowest, curve.points.of(island, part)[at] = number);
            }
            lowest = team.lowest(lowest);
            if (team.rank() == 0) curve.leaves.of(island, part)[leaf] = lowest;
        }
    }
};

/// An item is one part of a branch's corner.
struct FillBranch {
    static constexpr const char* header = __FILE__;

    Pool pool;
    Curve curve;

    ROOKERY_FN void operator()(Index item) const {
        const Index branches = curve.leaves.padded / fan_out;
        const Index branch = item % branches;
        const Index part = item / branches % curve.leaves.parts;
        const Index island = item / branches / curve.leaves.parts;
        const Index end = least((branch + 1) * fan_out, curve.points.padded / fan_out);
        int lowest = no_rank;
        ROOKERY_UNROLL_SOME_ON_GPU
        for (Index leaf = branch * fan_out; leaf < end; ++leaf)
            lowest = least(lowest, curve.leaves.of(island, part)[leaf]);
        curve.branches.of(island, part)[branch] = lowest;
    }
};

}  // namespace rookery::nsga
