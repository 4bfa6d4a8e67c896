#pragma once

#include <cmath>
#include <limits>

namespace rookery {

/// The lower (-1) or upper (+1) bound as a Real holds it. That is the nearest Real, which differs from the
/// bound by a rounding alone. But where the nearest is another integer, or has underflowed, the objective
/// would see quite another number than the bound that is reported. Then it is the nearest Real inside the
/// box.
template <class Real>
double held_bound(double bound, int direction, bool is_integer) {
    const auto nearest = static_cast<Real>(bound);
    const bool lies_outside = direction < 0 ? nearest < bound : nearest > bound;
    if (!lies_outside || (!is_integer && std::isnormal(nearest))) return nearest;
    return std::nextafter(nearest, static_cast<Real>(-direction) * std::numeric_limits<Real>::infinity());
}

}  // namespace rookery
