// The linear relaxation is the knapsack with items that may be split. Its dual values rank the items, and
// bound the profit.
#pragma once

#include "kernels/knapsack/instance.hpp"

namespace rookery::knapsack {

/// Solves the relaxation. The duals are in units of profit per unit of weight. An item that is not useful
/// gets no share.
Solution relax(
    const Instance& instance, const StopCheck& check_stop = [] {});

/// Returns a profit that no selection exceeds, in the user's units. It is valid even if the duals in
/// `instance.relaxed` are not optimal.
double upper_bound(const Instance& instance);

}  // namespace rookery::knapsack
