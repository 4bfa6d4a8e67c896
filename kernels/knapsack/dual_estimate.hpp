// Newton's method on a smoothed dual, which brings a sample's prices close to those of all the items.
#pragma once

#include "kernels/knapsack/instance.hpp"

namespace rookery::knapsack {

/// An item's share falls from 1 to 0 as its reduced profit crosses a band around 0, which narrows from a
/// quarter of the items to `narrowest` of them. The result is only a guess, but is finite and never negative.
std::vector<double> refined_duals(const Instance& instance, std::span<const Index> items,
                                  std::span<const double> room, std::vector<double> duals,
                                  std::size_t narrowest);

}  // namespace rookery::knapsack
