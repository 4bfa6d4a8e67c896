// The knapsack with items that may be split. Its dual prices rank the items, and bound the profit.
#pragma once

#include "kernels/knapsack/instance.hpp"

namespace rookery::knapsack {

/// Prices are units of profit for a unit of weight. An item that is not useful gets no share.
Solution relax(
    const Instance& instance, const StopCheck& check_stop = [] {});

/// No selection makes more than this, in the user's units. It holds for any prices in `instance.relaxed`.
double upper_bound(const Instance& instance);

}  // namespace rookery::knapsack
