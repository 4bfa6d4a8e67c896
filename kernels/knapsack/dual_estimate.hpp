// Newton's method on a smoothed dual problem. It brings the duals of a sample close to those of all the
// items.
#pragma once

#include "kernels/knapsack/instance.hpp"

namespace rookery::knapsack {

/// In the smoothed problem, an item's share falls from 1 to 0 as its reduced profit crosses a band around 0.
/// The band starts with a quarter of the items, and narrows to `narrowest` of them. The result is only an
/// estimate, but it is finite and never negative.
std::vector<double> refined_duals(const Instance& instance, std::span<const Index> items,
                                  std::span<const double> room, std::vector<double> duals,
                                  std::size_t narrowest);

}  // namespace rookery::knapsack
