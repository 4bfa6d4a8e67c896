// Standard normal numbers by the method of Box and Muller. The logarithm and the sine are our own, so a block
// gives the same bits on every processor.
#pragma once

#include "kernels/core/logarithm.hpp"
#include "kernels/core/random.hpp"

namespace rookery {

template <class Real>
struct NormalPair {
    Real first;
    Real second;

    /// Returns two independent numbers, within 5.7 of 0 in single precision, and within 8.5 in double.
    static ROOKERY_FN NormalPair of(Draw<Real> for_radius, Draw<Real> for_angle) {
        const Real radius = math::sqrt(-2 * math::clamped_log(1 - for_radius.uniform()));
        const Real half_turns = 2 * for_angle.uniform();
        return {radius * math::sinpi(half_turns + Real(0.5)), radius * math::sinpi(half_turns)};
    }
};

}  // namespace rookery
