// The formulas of bbob: its two distortions, and each shape as a term for each coordinate and a last step.
#pragma once

#include "kernels/core/logarithm.hpp"
#include "kernels/objective/bbob/definition.hpp"

// Keeps the next loop a loop.
#if defined(__CUDACC_RTC__) || defined(__clang__)
#define ROOKERY_ROLLED _Pragma("unroll 1")
#else
#define ROOKERY_ROLLED _Pragma("GCC unroll 1")
#endif

// A GPU lays a loop over a block out in line. If a CPU's compiler did, it would not vectorise it.
#ifdef __CUDACC_RTC__
#define ROOKERY_EACH_IN_BLOCK ROOKERY_UNROLL
#else
#define ROOKERY_EACH_IN_BLOCK ROOKERY_ROLLED
#endif

namespace rookery::bbob {

template <class Real>
ROOKERY_FN Real power(Real base, Real exponent) {
    return math::exp(exponent * math::clamped_log(base));
}

/// This is the report's T_osz.
template <class Real>
ROOKERY_FN Real oscillated(Real x) {
    const Real h = math::clamped_log(math::fabs(x));
    const Real waves =
        math::sin((x > 0 ? Real(10) : Real(5.5)) * h) + math::sin((x > 0 ? Real(7.9) : Real(3.1)) * h);
    return x * math::exp(Real(0.049) * waves);
}

/// This is the report's T_asy, where `strength` is beta times the coordinate's ramp.
template <class Real>
ROOKERY_FN Real skewed(Real x, Real strength) {
    const Real positive = math::at_least(x, Real(0));
    return x * power(positive, strength * math::sqrt(positive));
}

/// Rounds to a whole number, or near 0 to a tenth. Halves go up.
template <class Real>
ROOKERY_FN Real stepped(Real x) {
    const Real steps_in_one = math::fabs(x) > Real(0.5) ? 1 : 10;
    const Real nearest = math::rint(x * steps_in_one);
    return (x * steps_in_one - nearest == Real(0.5) ? nearest + 1 : nearest) / steps_in_one;
}

/// Returns the square of how far x lies outside [-limit, limit].
template <class Real>
ROOKERY_FN Real excess_squared(Real x, Real limit) {
    return math::square(math::at_least(math::fabs(x) - limit, Real(0)));
}

/// Returns 10 (1 - cos(2 pi z)), in a form that is exact at the minimum.
template <class Real>
ROOKERY_FN Real ripple(Real z) {
    return 20 * math::square(math::sinpi(z));
}

template <class Real>
ROOKERY_FN Real valley(Real before, Real z) {
    return 100 * math::square(before * before - z) + math::square(before - 1);
}

/// Coordinates of z that are worked on together: in a vector's lanes, or in one GPU thread's pipeline.
template <class Real, int Size>
struct Block {
    Real at[Size];

    template <class Make>
    static ROOKERY_FN Block of(Make make) {
        Block block;
        ROOKERY_EACH_IN_BLOCK
        for (int k = 0; k < Size; ++k) block.at[k] = make(k);
        return block;
    }

    ROOKERY_FN Real operator[](int k) const { return at[k]; }
};

/// As 3^j is odd, cos(2 pi 3^j (z + 1/2)) - cos(pi 3^j) is 2 sin^2(pi 3^j z).
template <class Real, int Size>
ROOKERY_FN Block<Real, Size> weierstrass_terms(const Block<Real, Size>& z) {
    Block<Real, Size> sum{};
    Real amplitude = 2;
    Real frequency = 1;
    ROOKERY_ROLLED
    for (int j = 0; j < 12; ++j, amplitude /= 2, frequency *= 3) {
        sum = sum.of(
            [&](int k) { return math::fma(amplitude, math::square(math::sinpi(frequency * z[k])), sum[k]); });
    }
    return sum;
}

/// Returns the sums of the distances from z to the nearest multiple of 1/2, of 1/4, and so on.
template <class Real, int Size>
ROOKERY_FN Block<Real, Size> katsuura_sums(const Block<Real, Size>& z) {
    Block<Real, Size> sum{};
    Real frequency = 2;
    Real amplitude = Real(0.5);
    ROOKERY_ROLLED
    for (int j = 0; j < 32; ++j, amplitude /= 2, frequency *= 2) {
        sum = sum.of([&](int k) {
            return math::fma(amplitude, math::fabs(frequency * z[k] - math::rint(frequency * z[k])), sum[k]);
        });
    }
    return sum;
}

/// Returns a term for each coordinate of z. before[k] is the coordinate before z[k], or 0 for the first.
/// Where a term joins the two, the first one's weight is 0.
template <class Real, int Size>
ROOKERY_FN Block<Real, Size> terms_of(BaseFunction shape, const Block<Real, Size>& z,
                                      const Block<Real, Size>& before, const Block<Real, Size>& weight,
                                      Real dimensions) {
    using Terms = Block<Real, Size>;
    using math::square;
    switch (shape) {
        case BaseFunction::squares:
        case BaseFunction::step_ellipsoid:
        case BaseFunction::ridge:
            return Terms::of([&](int k) { return weight[k] * square(z[k]); });
        case BaseFunction::rastrigin:
        case BaseFunction::bueche_rastrigin:
        case BaseFunction::lunacek:
            return Terms::of([&](int k) { return weight[k] * square(z[k]) + ripple(z[k]); });
        case BaseFunction::slope:
            return Terms::of([&](int k) { return math::at_least(z[k], Real(0)); });
        case BaseFunction::sector:
            return Terms::of([&](int k) { return square(weight[k] * z[k] > 0 ? 100 * z[k] : z[k]); });
        case BaseFunction::rosenbrock:
            return Terms::of([&](int k) { return weight[k] * valley(before[k], z[k]); });
        case BaseFunction::powers:
            return Terms::of([&](int k) { return square(z[k]) * power(math::fabs(z[k]), weight[k]); });
        case BaseFunction::weierstrass:
            return weierstrass_terms(z);
        case BaseFunction::schaffers:
            return Terms::of([&](int k) {
                const Real squares = square(before[k]) + square(z[k]);
                const Real wave = math::sin(50 * power(squares, Real(0.1)));
                return weight[k] * math::sqrt(math::sqrt(squares)) * (1 + square(wave));
            });
        case BaseFunction::griewank_rosenbrock:
            return Terms::of([&](int k) {
                const Real s = valley(before[k], z[k]);
                return weight[k] * (s * Real(0.00025) + 2 * square(math::sin(s / 2)));
            });
        case BaseFunction::schwefel:
            return Terms::of([&](int k) {
                const Real s = 100 * (weight[k] * (z[k] + before[k] / 4) + Real(schwefel_optimum));
                const Real height = Real(418.9828872724339) - s * math::sin(math::sqrt(math::fabs(s)));
                return height * (1 / dimensions) + excess_squared(s, Real(500));
            });
        case BaseFunction::gallagher:
            // A term is the logarithm of 10 over its peak's height here. The weight is that at the summit.
            return Terms::of([&](int k) { return weight[k] + z[k]; });
        case BaseFunction::katsuura:
            break;
    }
    const Terms sums = katsuura_sums(z);
    return Terms::of([&](int k) { return math::clamped_log(1 + weight[k] * sums[k]); });
}

/// Returns the lower of Lunacek's two bowls. `side` has the signs of the optimum's coordinates.
template <class Real, class Vector, class Side>
ROOKERY_FN Real lower_bowl(const Vector& x, Index dimensions, Side side) {
    const Real n = Real(dimensions);
    const Real near_centre = Real(lunacek_optimum);
    const Real flatness = 1 - 1 / (2 * math::sqrt(n + 20) - Real(8.2));
    const Real far_centre = -math::sqrt((math::square(near_centre) - 1) / flatness);
    Real near = 0;
    Real far = 0;
    for (Index i = 0; i < dimensions; ++i) {
        const Real mirrored = math::copysign(Real(2), side(i)) * x[i];
        near += math::square(mirrored - near_centre);
        far += math::square(mirrored - far_centre);
    }
    return least(near, n + flatness * far);
}

/// Returns a shape's value from `total`, which is the sum of its terms, or the least of them for Gallagher's.
/// `lead` is y[0] before any rounding.
template <class Real>
ROOKERY_FN Real finished(BaseFunction shape, Real total, Real lead, Real dimensions) {
    using math::square;
    switch (shape) {
        case BaseFunction::sector: {
            const Real base = oscillated(total);
            return base * power(base, Real(-0.1));  // power() alone would turn a NaN into 0.
        }
        case BaseFunction::step_ellipsoid:
            return Real(0.1) * greatest(total, math::fabs(lead) * Real(1e-4));
        case BaseFunction::ridge:
            return square(lead) + 100 * math::sqrt(total);
        case BaseFunction::powers:
            return math::sqrt(total);
        case BaseFunction::weierstrass:
            return 10 * square(total / dimensions) * (total / dimensions);
        case BaseFunction::schaffers:
            return square(total / (dimensions - 1));
        case BaseFunction::griewank_rosenbrock:
            return 10 * total / (dimensions - 1);
        case BaseFunction::schwefel:
            return total / 100;
        case BaseFunction::gallagher:
            return square(oscillated(10 * (1 - math::exp(-total))));
        case BaseFunction::katsuura:
            return 10 / square(dimensions) * (math::exp(10 * power(dimensions, Real(-1.2)) * total) - 1);
        default:
            return total;
    }
}

}  // namespace rookery::bbob
