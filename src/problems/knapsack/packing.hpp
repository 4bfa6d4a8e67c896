// A knapsack's selection, summed afresh on the host.
#pragma once

#include "kernels/knapsack/instance.hpp"
#include "rookery/rookery.hpp"

namespace rookery {

/// `position` has a 0 or a 1 for each item.
Packing packing_of(const knapsack::Instance& instance, std::span<const double> position);

double profit_of(const knapsack::Instance& instance, const Packing& packing);

}  // namespace rookery
