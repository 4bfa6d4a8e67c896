#include "kernels/knapsack/core.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "kernels/knapsack/relaxation.hpp"

namespace rookery::knapsack {
namespace {

struct Appraisal {
    Index item;
    double reduced;  ///< 0 for an item that breaks even but for rounding.
    double yield;    ///< That, over its profit.
    double share;
    Index doubt = 0;  ///< Its rank; 0 is the most doubtful.
};

/// The useful items, in falling order of profit over priced weight.
std::vector<Appraisal> appraise(const Instance& instance) {
    std::vector<Appraisal> useful;
    for (Index item = 0; item < instance.items(); ++item) {
        if (!instance.is_useful(item)) continue;
        const double reduced = instance.reduced_profit(item, instance.relaxed.prices);
        const double yield = reduced / static_cast<double>(instance.profit(item));
        const bool is_even = std::abs(yield) < 1e-9;
        useful.push_back({item, is_even ? 0 : reduced, is_even ? 0 : yield, instance.share(item)});
    }
    std::ranges::sort(useful, {}, [](const Appraisal& entry) {
        return std::tuple(-entry.yield, -entry.share, entry.item);
    });
    return useful;
}

/// By reduced profit alone small items would crowd out the large, and by yield alone large ones the small. So
/// an item has the better of its two ranks. Ties go to those nearest to `edge`, where the relaxation stops
/// taking.
void rank_by_doubt(std::vector<Appraisal>& useful, Index edge) {
    std::vector<Index> order(useful.size());
    std::iota(order.begin(), order.end(), 0);
    const auto at = [&](Index k) -> Appraisal& { return useful[static_cast<std::size_t>(k)]; };
    const auto rank_by = [&](auto key) {
        std::ranges::sort(order, {}, [&](Index k) { return std::tuple(key(at(k)), std::abs(k - edge), k); });
        std::vector<Index> ranks(order.size());
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            ranks[static_cast<std::size_t>(order[rank])] = static_cast<Index>(rank);
        return ranks;
    };
    const auto by_reduced = rank_by([](const Appraisal& entry) { return std::abs(entry.reduced); });
    const auto by_yield = rank_by([](const Appraisal& entry) { return std::abs(entry.yield); });
    for (std::size_t k = 0; k < useful.size(); ++k) useful[k].doubt = least(by_reduced[k], by_yield[k]);
    const auto by_both = rank_by([](const Appraisal& entry) { return entry.doubt; });
    for (std::size_t k = 0; k < useful.size(); ++k) useful[k].doubt = by_both[k];
}

void pack(const Instance& instance, Index item, Core& core) {
    if (!instance.fits(item, core.room)) return;
    core.packed.push_back(item);
    core.packed_profit += instance.profit(item);
    for (std::size_t c = 0; c < core.room.size(); ++c) core.room[c] -= instance.weights_of(item)[c];
}

/// No selection that is as good as the greedy one differs from the relaxation on an item whose reduced profit
/// is further from 0 than this.
double greedy_gap(const Instance& instance, const std::vector<Appraisal>& useful) {
    Core greedy{{}, {}, instance.capacities};
    for (const Appraisal& entry : useful) pack(instance, entry.item, greedy);
    return upper_bound(instance) * instance.profit_unit.in_one - static_cast<double>(greedy.packed_profit) +
           1;
}

/// The items on each side of `edge` that it takes to make up for the richest one in doubt.
Range makeweights(const Instance& instance, const std::vector<Appraisal>& useful, Index edge, Index size) {
    Index richest = 0;
    for (const Appraisal& entry : useful)
        richest = greatest(richest, entry.doubt < size ? instance.profit(entry.item) : 0);
    const auto profit_at = [&](Index k) { return instance.profit(useful[static_cast<std::size_t>(k)].item); };
    // That item is no makeweight for itself.
    const auto worth = [&](Index k) { return 2 * profit_at(k) > richest ? 0 : profit_at(k); };
    const bool has_small = std::ranges::any_of(
        useful, [&](const Appraisal& entry) { return 64 * instance.profit(entry.item) < richest; });
    Index first = edge;
    Index end = edge;
    for (Index sum = 0; has_small && sum < richest && first > 0;) sum += worth(--first);
    for (Index sum = 0; has_small && sum < richest && end < std::ssize(useful);) sum += worth(end++);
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
    Core core{std::vector<Index>(instance.profits.size()), {}, instance.capacities};
    std::iota(core.items.begin(), core.items.end(), 0);
    return core;
}

Core doubtful_core(const Instance& instance, Index size, const Matrix& starts) {
    // A walk needs items to swap, even where few could be in a better selection.
    const Index always_open = least<Index>(size, 1024);
    std::vector<Appraisal> useful = appraise(instance);
    const Index edge =
        std::ranges::count_if(useful, [](const Appraisal& entry) { return entry.share >= 0.5; });
    rank_by_doubt(useful, edge);
    const double gap = greedy_gap(instance, useful);
    const Range small = makeweights(instance, useful, edge, size);

    Core core{{}, {}, instance.capacities};
    for (const Appraisal& entry : useful) {
        const bool is_taken = entry.share == 1;
        const bool is_near = entry.doubt < size || small.contains(&entry - useful.data());
        if (entry.doubt < always_open || (is_near && std::abs(entry.reduced) <= gap) ||
            a_start_differs(starts, entry.item, is_taken)) {
            core.items.push_back(entry.item);
        } else if (is_taken) {
            pack(instance, entry.item, core);
        }
    }
    return core;
}

}  // namespace rookery::knapsack
