// Standard normal numbers by the method of Box and Muller. The logarithm and the sine are our own, so a block
// gives the same bits on every processor.
#pragma once

#include "kernels/core/math.hpp"
#include "kernels/core/random.hpp"

namespace rookery {
namespace math {
namespace detail {

/// (atanh(s) / s - 1) / u for s^2 = u <= 0.03, by its series.
ROOKERY_FN float atanh_tail(float u) { return polynomial(u, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9); }
ROOKERY_FN double atanh_tail(double u) {
    return polynomial(u, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17,
                      1.0 / 19);
}

/// The whole number n for which x / 2^n lies in [1, 2). It is set under a fixed exponent, which vectorises.
ROOKERY_FN float exponent_of(float x) {
    return bits_as<float>(bits_as<Word32>(x) >> 23 | 0x4b000000U) - (0x1p23F + 127);
}
ROOKERY_FN double exponent_of(double x) {
    return bits_as<double>(bits_as<Word64>(x) >> 52 | 0x4330000000000000ULL) - (0x1p52 + 1023);
}

}  // namespace detail

/// The natural logarithm, to 3 units in the last place, of a number between 2^-120 and 2^120.
template <class Real>
ROOKERY_FN Real log_of_positive(Real x) {
    const Real doublings = detail::exponent_of(x * Real(1.4142135623730951));
    const Real rest = x * detail::two_to(-doublings);
    const Real s = (rest - 1) / (rest + 1);
    return detail::less_doublings(2 * fma(s * s * s, detail::atanh_tail(s * s), s), -doublings);
}

}  // namespace math

template <class Real>
struct NormalPair {
    Real first;
    Real second;

    /// Two independent numbers. None is further from 0 than 5.7 in single precision, or 8.5 in double.
    static ROOKERY_FN NormalPair of(Draw<Real> for_radius, Draw<Real> for_angle) {
        const Real radius = math::sqrt(-2 * math::log_of_positive(1 - for_radius.uniform()));
        const Real half_turns = 2 * for_angle.uniform();
        return {radius * math::sinpi(half_turns + Real(0.5)), radius * math::sinpi(half_turns)};
    }
};

}  // namespace rookery
