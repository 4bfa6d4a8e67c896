// The items that a search decides (Puchinger, Raidl and Pferschy 2010). The relaxation settles the others.
#pragma once

#include "kernels/knapsack/instance.hpp"

namespace rookery::knapsack {

struct Core {
    std::vector<Index> items;
    std::vector<Index> packed;  ///< Items outside the core that every selection holds.
    std::vector<Index> room;    ///< The capacities, less their weights.
    Index packed_profit = 0;
};

/// Every item, in the file's order.
Core whole_core(const Instance& instance);

/// Up to `size` of the items that come nearest to breaking even, less those that the bound settles. To them
/// come enough small items to stand in for a large one, and any on which a start differs from the relaxation.
/// They are in falling order of profit over priced weight.
Core select_core(const Instance& instance, Index size, const Matrix& starts);

}  // namespace rookery::knapsack
