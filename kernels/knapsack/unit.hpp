#pragma once

#include "kernels/core/portable.hpp"

namespace rookery::knapsack {

/// Decimal numbers are counted in their last decimal place.
struct Unit {
    double in_one = 1;  ///< A power of ten.

    /// The double that is nearest to so many units.
    constexpr double value_of(Index count) const { return double(count) / in_one; }
};

}  // namespace rookery::knapsack
