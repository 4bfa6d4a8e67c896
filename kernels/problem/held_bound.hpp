#pragma once

#include <cmath>
#include <limits>

namespace rookery {

/// Returns a lower (-1) or upper (+1) bound as a Real holds it. That is normally the nearest Real. But the
/// nearest may lie outside the box and be a different integer, or have underflowed. The objective would then
/// see a number far from the reported bound, so the nearest Real inside the box is used instead.
template <class Real>
double held_bound(double bound, int direction, bool is_integer) {
    const auto nearest = static_cast<Real>(bound);
    const bool lies_outside = direction < 0 ? nearest < bound : nearest > bound;
    if (!lies_outside || (!is_integer && std::isnormal(nearest))) return nearest;
    return std::nextafter(nearest, static_cast<Real>(-direction) * std::numeric_limits<Real>::infinity());
}

}  // namespace rookery
