// Sine, cosine and exponential without branches or tables. They vectorise, and unlike a platform's own
// functions they give the same bits in a vector lane, in scalar code and in a GPU thread. The polynomials are
// Chebyshev fits, and the results are within 3 units in the last place.
#pragma once

#include "kernels/core/real.hpp"

namespace rookery::math {
namespace detail {

/// Returns sin(pi t) / t for t^2 = u <= 1/4.
ROOKERY_FN float sinpi_ratio(float u) {
    return polynomial(u, 3.1415927F, -5.1677103F, 2.5500774F, -0.5982904F, 0.07765591F);
}
ROOKERY_FN double sinpi_ratio(double u) {
    return polynomial(u, 3.141592653589793, -5.167712780049969, 2.5501640398773007, -0.5992645293189447,
                      0.0821458865731029, -0.007370430505916944, 0.0004662998161898394,
                      -2.1903497074626018e-05, 7.697826768224191e-07);
}

/// Returns (sin(r) / r - 1) / u for r^2 = u <= (pi / 4)^2.
ROOKERY_FN float sine_tail(float u) { return polynomial(u, -0.16666664F, 0.008332723F, -0.00019582524F); }
ROOKERY_FN double sine_tail(double u) {
    return polynomial(u, -0.16666666666666663, 0.008333333333330684, -0.00019841269836362113,
                      2.755731589908745e-06, -2.5051089888500053e-08, 1.591513837397633e-10);
}

/// Returns (cos(r) - 1) / u for r^2 = u <= (pi / 4)^2.
ROOKERY_FN float cosine_tail(float u) {
    return polynomial(u, -0.5F, 0.04166665F, -0.0013887533F, 2.4456634e-05F);
}
ROOKERY_FN double cosine_tail(double u) {
    return polynomial(u, -0.5, 0.04166666666666663, -0.0013888888888879873, 2.480158729299975e-05,
                      -2.75573153279315e-07, 2.0875849349298763e-09, -1.136581791379512e-11);
}

/// Returns (exp(r) - 1 - r) / r^2 for |r| <= ln(2) / 2.
ROOKERY_FN float exp_tail(float r) {
    return polynomial(r, 0.5F, 0.16666576F, 0.041666556F, 0.008363195F, 0.0013926204F);
}
ROOKERY_FN double exp_tail(double r) {
    return polynomial(r, 0.5000000000000001, 0.16666666666666669, 0.04166666666662404, 0.008333333333330055,
                      0.0013888888917258759, 0.00019841269863088255, 2.4801521225986432e-05,
                      2.7557268406190795e-06, 2.7620121717381933e-07, 2.51004110820149e-08);
}

/// Returns x - k pi / 2. For accuracy, pi / 2 is split into three parts.
ROOKERY_FN float less_quarter_turns(float x, float k) {
    return fma(k, 1.7151245e-15F, fma(k, 4.371139e-08F, fma(k, -1.5707964F, x)));
}
ROOKERY_FN double less_quarter_turns(double x, double k) {
    return fma(k, 1.4973849048591698e-33, fma(k, -6.123233995736766e-17, fma(k, -1.5707963267948966, x)));
}

/// Returns x - n ln 2. For accuracy, ln 2 is split into two parts.
ROOKERY_FN float less_doublings(float x, float n) { return fma(n, 1.9046542e-09F, fma(n, -0.6931472F, x)); }
ROOKERY_FN double less_doublings(double x, double n) {
    return fma(n, -2.3190468138462996e-17, fma(n, -0.6931471805599453, x));
}

/// Returns 2^n for an integer n in the normal range. The addition leaves the biased exponent in the lowest
/// bits.
ROOKERY_FN float two_to(float n) { return bits_as<float>(bits_as<Word32>(n + (0x1p23F + 127)) << 23); }
ROOKERY_FN double two_to(double n) { return bits_as<double>(bits_as<Word64>(n + (0x1p52 + 1023)) << 52); }

/// Returns x less the nearest multiple of `period`. The period is a power of two, so the result is exact.
template <class Real>
ROOKERY_FN Real centred_remainder(Real x, Real period) {
    return fma(rint(x * (1 / period)), -period, x);
}

/// Returns sin(r + quarters pi / 2) for |r| <= pi / 4 and a whole number of quarters.
template <class Real>
ROOKERY_FN Real sine_in_quadrant(Real r, Real quarters) {
    const Real quadrant = centred_remainder(quarters, Real(4));
    const Real u = r * r;
    const Real sine = fma(r * u, sine_tail(u), r);
    const Real cosine = fma(u, cosine_tail(u), Real(1));
    const Real magnitude = fabs(quadrant) == 1 ? cosine : sine;
    return fabs(quadrant - Real(0.5)) < 1 ? magnitude : -magnitude;
}

/// Returns sin(x + quarters pi / 2). If x is so large that neighbouring values are a radian apart, the
/// remainder is meaningless. It is then dropped, so that the result stays in [-1, 1].
template <class Real>
ROOKERY_FN Real sine_turned(Real x, Real quarters) {
    const Real k = rint(x * Real(0.6366197723675814));
    const Real r = less_quarter_turns(x, k);
    return sine_in_quadrant(fabs(r) > 1 ? Real(0) : r, k + quarters);
}

}  // namespace detail

template <class Real>
inline constexpr Real pi = Real(3.141592653589793);

template <class Real>
ROOKERY_FN Real sin(Real x) {
    return detail::sine_turned(x, Real(0));
}

template <class Real>
ROOKERY_FN Real cos(Real x) {
    return detail::sine_turned(x, Real(1));
}

/// Returns sin(pi x).
template <class Real>
ROOKERY_FN Real sinpi(Real x) {
    const Real r = detail::centred_remainder(x, Real(2));
    const Real t = at_most(fabs(r), 1 - fabs(r));
    return copysign(t, r) * detail::sinpi_ratio(t * t);
}

/// Returns cos(pi x).
template <class Real>
ROOKERY_FN Real cospi(Real x) {
    const Real r = detail::centred_remainder(x, Real(2));
    const Real k = rint(2 * r);
    return detail::sine_in_quadrant(pi<Real> * fma(k, Real(-0.5), r), k + 1);
}

template <class Real>
ROOKERY_FN Real exp(Real x) {
    // Beyond this limit the result is 0 or infinite. Within it, both halves of the power of two are normal
    // numbers.
    const Real limit = is_single<Real> ? 110 : 750;
    const Real bounded = fabs(x) > limit ? copysign(limit, x) : x;
    const Real n = rint(bounded * Real(1.4426950408889634));
    const Real r = detail::less_doublings(bounded, n);
    const Real half = rint(n * Real(0.5));
    return (1 + fma(r * r, detail::exp_tail(r), r)) * detail::two_to(half) * detail::two_to(n - half);
}

}  // namespace rookery::math
