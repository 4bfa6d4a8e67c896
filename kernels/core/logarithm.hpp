// A logarithm in the manner of math.hpp: it vectorises, and gives the same bits on every back end.
#pragma once

#include "kernels/core/math.hpp"

namespace rookery::math {
namespace detail {

/// Returns (atanh(s) / s - 1) / u for s^2 = u <= 0.0295, by its series.
ROOKERY_FN float log_series(float u) { return polynomial(u, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9); }
ROOKERY_FN double log_series(double u) {
    return polynomial(u, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17,
                      1.0 / 19);
}

/// Returns the exponent of a positive normal number.
ROOKERY_FN float binary_exponent(float x) {
    return bits_as<float>(bits_as<Word32>(x) >> 23 | bits_as<Word32>(0x1p23F)) - (0x1p23F + 127);
}
ROOKERY_FN double binary_exponent(double x) {
    return bits_as<double>(bits_as<Word64>(x) >> 52 | bits_as<Word64>(0x1p52)) - (0x1p52 + 1023);
}

}  // namespace detail

/// Returns the natural logarithm of x, once x is clamped to where it and its inverse are normal numbers. So
/// the result is always finite, and x^p = exp(p clamped_log(x)) needs no branch at 0.
template <class Real>
ROOKERY_FN Real clamped_log(Real x) {
    const Real limit = Real(is_single<Real> ? 0x1p125 : 0x1p1021);
    const Real bounded = clamp(x, 1 / limit, limit);
    const Real n = detail::binary_exponent(bounded * Real(1.4142135623730951));
    const Real m = bounded * detail::two_to(-n);
    const Real s = (m - 1) / (m + 1);
    return detail::less_doublings(2 * fma(s * (s * s), detail::log_series(s * s), s), -n);
}

}  // namespace rookery::math
