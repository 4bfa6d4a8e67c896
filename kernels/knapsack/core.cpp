#include "kernels/knapsack/core.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "kernels/knapsack/quantities.hpp"
#include "kernels/knapsack/relaxation.hpp"

namespace rookery::knapsack {
namespace {

struct RatedItem {
    Index item;
    double reduced;   ///< The reduced profit. It is 0 if only rounding keeps the item from breaking even.
    double relative;  ///< The reduced profit as a fraction of the profit.
    double share;
    Index priority = 0;  ///< A rank, which is 0 for the item that is nearest to breaking even.
};

/// Returns the useful items in falling order of efficiency.
std::vector<RatedItem> rate_items(const Instance& instance) {
    std::vector<RatedItem> useful;
    for (Index item = 0; item < instance.items(); ++item) {
        if (!instance.is_useful(item)) continue;
        const double reduced = instance.reduced_profit(item, instance.relaxed.duals);
        const double relative = reduced / static_cast<double>(instance.profit(item));
        const bool is_even = std::abs(relative) < 1e-9;
        useful.push_back({item, is_even ? 0 : reduced, is_even ? 0 : relative, instance.share(item)});
    }
    std::ranges::sort(useful, {}, [](const RatedItem& entry) {
        return std::tuple(-entry.relative, -entry.share, entry.item);
    });
    return useful;
}

/// Ranks the items by how near they are to breaking even. The reduced profit alone would favour small items,
/// and the relative one would favour large items, so each item takes the better of its two ranks. Ties go to
/// the items nearest to `split`, where the relaxation stops taking items.
void rank_for_core(std::vector<RatedItem>& useful, Index split) {
    std::vector<Index> order(useful.size());
    std::iota(order.begin(), order.end(), 0);
    const auto at = [&](Index k) -> RatedItem& { return useful[static_cast<std::size_t>(k)]; };
    const auto rank_by = [&](auto key) {
        std::ranges::sort(order, {}, [&](Index k) { return std::tuple(key(at(k)), std::abs(k - split), k); });
        std::vector<Index> ranks(order.size());
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            ranks[static_cast<std::size_t>(order[rank])] = static_cast<Index>(rank);
        return ranks;
    };
    const auto by_reduced = rank_by([](const RatedItem& entry) { return std::abs(entry.reduced); });
    const auto by_relative = rank_by([](const RatedItem& entry) { return std::abs(entry.relative); });
    for (std::size_t k = 0; k < useful.size(); ++k) useful[k].priority = least(by_reduced[k], by_relative[k]);
    const auto by_both = rank_by([](const RatedItem& entry) { return entry.priority; });
    for (std::size_t k = 0; k < useful.size(); ++k) useful[k].priority = by_both[k];
}

Core empty_core(const Instance& instance) { return {{}, {}, instance.capacities, instance.required_profit}; }

void pack(const Instance& instance, Index item, Core& core) {
    if (!instance.fits(item, core.room)) return;
    core.packed.push_back(item);
    core.packed_profit += instance.profit(item);
    for (std::size_t c = 0; c < core.room.size(); ++c) core.room[c] -= instance.weights_of(item)[c];
}

/// Returns the gap between the upper bound and a greedy selection. If an item's reduced profit is further
/// from 0 than this, every selection that is as good as the greedy one agrees with the relaxation on that
/// item.
double greedy_gap(const Instance& instance, const std::vector<RatedItem>& useful) {
    Core greedy = empty_core(instance);
    for (const RatedItem& entry : useful) pack(instance, entry.item, greedy);
    return upper_bound(instance) * instance.profit_unit.in_one - static_cast<double>(greedy.packed_profit) +
           1;
}

/// Returns a range of small items around `split`. Those on each side have enough profit to replace the most
/// profitable of the `size` best-ranked items.
Range compensating_items(const Instance& instance, const std::vector<RatedItem>& useful, Index split,
                         Index size) {
    Index highest = 0;
    for (const RatedItem& entry : useful)
        highest = greatest(highest, entry.priority < size ? instance.profit(entry.item) : 0);
    const auto profit_at = [&](Index k) { return instance.profit(useful[static_cast<std::size_t>(k)].item); };
    // A large item cannot replace itself, so only small ones count.
    const auto counted = [&](Index k) { return 2 * profit_at(k) > highest ? 0 : profit_at(k); };
    const bool has_small = std::ranges::any_of(
        useful, [&](const RatedItem& entry) { return 64 * instance.profit(entry.item) < highest; });
    Index first = split;
    Index end = split;
    for (Index sum = 0; has_small && sum < highest && first > 0;) sum += counted(--first);
    for (Index sum = 0; has_small && sum < highest && end < std::ssize(useful);) sum += counted(end++);
    return {first, end - first};
}

bool a_start_differs(const Matrix& starts, Index item, bool taken) {
    for (Index row = 0; row < starts.rows; ++row) {
        if ((starts(row, item) != 0) != taken) return true;
    }
    return false;
}

}  // namespace

Core whole_core(const Instance& instance) {
    Core core = empty_core(instance);
    core.items.resize(instance.profits.size());
    std::iota(core.items.begin(), core.items.end(), 0);
    return core;
}

Core select_core(const Instance& instance, Index size, const Matrix& quantities) {
    const Matrix starts = selections_of(instance, quantities);
    // The tabu search needs items to swap, even if few of them could be in a better selection.
    const Index always_open = least<Index>(size, 1024);
    std::vector<RatedItem> useful = rate_items(instance);
    const Index split =
        std::ranges::count_if(useful, [](const RatedItem& entry) { return entry.share >= 0.5; });
    rank_for_core(useful, split);
    const double gap = greedy_gap(instance, useful);
    const Range small = compensating_items(instance, useful, split, size);

    Core core = empty_core(instance);
    for (const RatedItem& entry : useful) {
        const bool is_taken = entry.share == 1;
        const bool is_near = entry.priority < size || small.contains(&entry - useful.data());
        if (entry.priority < always_open || (is_near && std::abs(entry.reduced) <= gap) ||
            a_start_differs(starts, entry.item, is_taken)) {
            core.items.push_back(entry.item);
        } else if (is_taken) {
            pack(instance, entry.item, core);
        }
    }
    return core;
}

}  // namespace rookery::knapsack
