#pragma once

#include "kernels/core/portable.hpp"

namespace rookery::knapsack {

/// A decimal number is held as an integer, in units of its last decimal place.
struct Unit {
    double in_one = 1;  ///< The number of units in 1, which is a power of ten.

    /// Returns the double that is nearest to `count` units.
    constexpr double value_of(Index count) const { return double(count) / in_one; }
};

}  // namespace rookery::knapsack
