// Finds every point's front in one launch, whatever the number of fronts. A point's front is the one after
// the last that holds a point that dominates it. Those points come earlier on the curve, so a team can wait
// for them.
#pragma once

#include "kernels/algorithms/nsga/z_order.hpp"

namespace rookery::nsga {

/// An item is one of an island's points, and its ticket says which. A team's scratch memory holds a corner.
struct FindFronts {
    static constexpr const char* header = __FILE__;

    Pool pool;
    Curve curve;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* scratch) const {
        const Index island = item / pool.length;
        const int at = take_ticket(team, curve.tickets[island], Word32(pool.length - 1));
        int* fronts = curve.fronts + island * curve.points.padded;
        if (fronts[at] != pending) return;

        // The limit on the sum is one less than the point's own. Only that keeps a team from waiting for
        // itself.
        int* limits = reinterpret_cast<int*>(scratch);
        for (Index part = team.rank(); part <= pool.objectives; part += team.size())
            limits[part] = curve.points.of(island, part)[at] - (part == pool.objectives ? 1 : 0);
        team.sync();

        // Returns a bit for each of the next corners that lies within the limits, and is not after the last.
        const auto within_limits = [&](const Corners& corners, int first, int last) {
            Word32 found = last - first >= fan_out - 1 ? ~0U : (2U << (last - first)) - 1;
            for (Index part = 0; part <= pool.objectives; ++part) {
                const int* numbers = corners.of(island, part) + first;
                found &= team.word_of([numbers, limit = limits[part]](int k) { return numbers[k] <= limit; });
            }
            return found;
        };

        int front = 0;
        const int last_leaf = at / fan_out;
        const int last_branch = last_leaf / fan_out;
        for (int first_branch = 0; first_branch <= last_branch; first_branch += fan_out) {
            each_bit(within_limits(curve.branches, first_branch, last_branch), [&](int branch) {
                const int first_leaf = (first_branch + branch) * fan_out;
                each_bit(within_limits(curve.leaves, first_leaf, last_leaf), [&](int leaf) {
                    const int first = (first_leaf + leaf) * fan_out;
                    front = front_behind(team, fronts + first, within_limits(curve.points, first, at), front);
                });
            });
        }
        if (team.rank() != 0) return;
        publish(fronts[at], front);
        pool.front(island, curve.sorted[island * pool.length + at].place) = front;
    }

    /// The last points tend to lie in the last fronts. A GPU leaves them for last, since they may be pending.
    /// The CPU never waits, and takes them first, so that it can pass over the rest.
    template <class Visit>
    static ROOKERY_FN void each_bit(Word32 word, Visit visit) {
        while (word != 0) {
#ifdef __CUDACC_RTC__
            const int bit = lowest_one(word);
#else
            const int bit = fan_out - 1 - __builtin_clz(word);
#endif
            visit(bit);
            word ^= 1U << bit;
        }
    }

    /// Returns the first front, from `front` on, that lies behind the marked points of a leaf.
    template <class Team>
    static ROOKERY_FN int front_behind(Team team, const int* fronts, Word32 marked, int front) {
        if (marked == 0) return front;
        // A GPU's cache may still show a front as pending, which only costs a second look.
        marked &= team.word_of([=](int k) { return fronts[k] >= front; });
        if (marked == 0) return front;
        each_bit(team.size() == 1 ? marked : marked & 1U << team.rank(),
                 [&](int k) { front = greatest(front, awaited(fronts[k]) + 1); });
        return -team.lowest(-front);
    }
};

}  // namespace rookery::nsga
