#include "kernels/knapsack/core.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace rookery::knapsack {
namespace {

struct Appraisal {
    Index item;
    double reduced;  ///< 0 for an item that breaks even but for rounding.
};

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
    const auto yield = [&](const Appraisal& entry) {
        return entry.reduced / static_cast<double>(instance.profit(entry.item));
    };
    std::vector<Appraisal> useful;
    for (Index item = 0; item < instance.items(); ++item) {
        if (!instance.is_useful(item)) continue;
        useful.push_back({item, instance.reduced_profit(item, instance.relaxed.prices)});
        if (std::abs(yield(useful.back())) < 1e-9) useful.back().reduced = 0;
    }
    // Among items that all break even, the core needs both taken and left ones, so they take turns.
    std::vector<Index> turn(instance.profits.size());
    Index taken = 0;
    Index left = 0;
    for (const Appraisal& entry : useful) {
        const double share = instance.share(entry.item);
        if (entry.reduced == 0 && (share == 0 || share == 1))
            turn[static_cast<std::size_t>(entry.item)] = share == 1 ? ++taken : ++left;
    }
    std::ranges::sort(useful, {}, [&](const Appraisal& entry) {
        return std::tuple(std::abs(entry.reduced), turn[static_cast<std::size_t>(entry.item)], entry.item);
    });

    Core core{{}, {}, instance.capacities};
    std::vector<Appraisal> open;
    for (const Appraisal& entry : useful) {
        const bool is_taken = instance.share(entry.item) == 1;
        if (std::ssize(open) < size || a_start_differs(starts, entry.item, is_taken)) {
            open.push_back(entry);
        } else if (is_taken && instance.fits(entry.item, core.room)) {
            core.packed.push_back(entry.item);
            core.packed_profit += instance.profit(entry.item);
            for (std::size_t c = 0; c < core.room.size(); ++c)
                core.room[c] -= instance.weights_of(entry.item)[c];
        }
    }
    std::ranges::sort(open, {}, [&](const Appraisal& entry) {
        return std::tuple(-yield(entry), -instance.share(entry.item), entry.item);
    });
    for (const Appraisal& entry : open) core.items.push_back(entry.item);
    return core;
}

}  // namespace rookery::knapsack
