// The math functions in scope in an objective file. They take any mix of arithmetic types, and work in single
// precision only if no argument is a double.
#pragma once

#include "kernels/core/math.hpp"

namespace rookery::usual_math {

template <class... Arguments>
constexpr auto zero_of() {
    if constexpr ((same_type<Arguments, float> || ...) && !(same_type<Arguments, double> || ...)) {
        return 0.0F;
    } else {
        return 0.0;
    }
}

template <class... Arguments>
using Promoted = decltype(zero_of<Arguments...>());

#define ROOKERY_OURS(name)                                       \
    template <class... Arguments>                                \
    ROOKERY_FN auto name(Arguments... arguments) {               \
        return math::name(Promoted<Arguments...>(arguments)...); \
    }

// These call the platform's own functions, which may round differently on the CPU and the GPU.
#define ROOKERY_THEIRS(name)                                     \
    template <class... Arguments>                                \
    ROOKERY_FN auto name(Arguments... arguments) {               \
        if constexpr (math::is_single<Promoted<Arguments...>>) { \
            return ROOKERY_LIBM(name##f)(float(arguments)...);   \
        } else {                                                 \
            return ROOKERY_LIBM(name)(double(arguments)...);     \
        }                                                        \
    }

// clang-format off
ROOKERY_OURS(sin) ROOKERY_OURS(cos) ROOKERY_OURS(sinpi) ROOKERY_OURS(cospi) ROOKERY_OURS(exp)
ROOKERY_OURS(sqrt) ROOKERY_OURS(fabs) ROOKERY_OURS(fma) ROOKERY_OURS(rint) ROOKERY_OURS(copysign)
ROOKERY_THEIRS(log) ROOKERY_THEIRS(log2) ROOKERY_THEIRS(log10) ROOKERY_THEIRS(log1p) ROOKERY_THEIRS(exp2)
ROOKERY_THEIRS(expm1) ROOKERY_THEIRS(pow) ROOKERY_THEIRS(cbrt) ROOKERY_THEIRS(hypot) ROOKERY_THEIRS(fmod)
ROOKERY_THEIRS(tan) ROOKERY_THEIRS(asin) ROOKERY_THEIRS(acos) ROOKERY_THEIRS(atan) ROOKERY_THEIRS(atan2)
ROOKERY_THEIRS(sinh) ROOKERY_THEIRS(cosh) ROOKERY_THEIRS(tanh) ROOKERY_THEIRS(asinh) ROOKERY_THEIRS(acosh)
ROOKERY_THEIRS(atanh) ROOKERY_THEIRS(erf) ROOKERY_THEIRS(erfc) ROOKERY_THEIRS(tgamma) ROOKERY_THEIRS(lgamma)
ROOKERY_THEIRS(floor) ROOKERY_THEIRS(ceil) ROOKERY_THEIRS(round) ROOKERY_THEIRS(trunc)
// clang-format on

#undef ROOKERY_OURS
#undef ROOKERY_THEIRS

                                        using math::square;

template <class T>
ROOKERY_FN bool isnan(T x) {
    return math::is_nan(Promoted<T>(x));
}

template <class T>
ROOKERY_FN bool isfinite(T x) {
    return math::is_finite(Promoted<T>(x));
}

template <class T>
ROOKERY_FN bool isinf(T x) {
    return !isfinite(x) && !isnan(x);
}

template <class T>
ROOKERY_FN T abs(T x) {
    if constexpr (same_type<T, Promoted<T>>) return math::fabs(x);
    return x < 0 ? -x : x;
}

template <class A, class B>
constexpr auto min(A a, B b) {
    return least<decltype(a + b)>(a, b);
}

template <class A, class B>
constexpr auto max(A a, B b) {
    return greatest<decltype(a + b)>(a, b);
}

template <class T, class A, class B>
constexpr auto clamp(T x, A lower, B upper) {
    return min(max(x, lower), upper);
}

// These two are written out, because a call to the C library would keep a loop from vectorising.
template <class A, class B>
ROOKERY_FN Promoted<A, B> fmin(A a, B b) {
    return isnan(a) ? Promoted<A, B>(b) : least(Promoted<A, B>(a), Promoted<A, B>(b));
}

template <class A, class B>
ROOKERY_FN Promoted<A, B> fmax(A a, B b) {
    return isnan(a) ? Promoted<A, B>(b) : greatest(Promoted<A, B>(a), Promoted<A, B>(b));
}

}  // namespace rookery::usual_math
