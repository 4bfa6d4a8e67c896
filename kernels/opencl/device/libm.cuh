// The functions of <math.h> that NVRTC declares by itself. See dialect.cuh.
#pragma once

// In the global namespace, a driver would take a function for its own of the same name.
#define ROOKERY_DEFINE(Real, name, parameters, call)      \
    inline namespace rookery_libm {                       \
    __forceinline__ Real name parameters { return call; } \
    }

// IEEE 754 defines these exactly, so the compiler's own serve.
#define ROOKERY_EXACT(Real, name, overloaded, parameters, arguments) \
    ROOKERY_DEFINE(Real, name, parameters, __builtin_##name arguments)

#ifdef __NVPTX__
// NVIDIA's driver links no library to PTX, so clang takes these from CUDA's libdevice.
#define ROOKERY_ROUNDED(Real, name, overloaded, parameters, arguments) \
    extern "C" Real __nv_##name parameters;                            \
    ROOKERY_DEFINE(Real, name, parameters, __nv_##name arguments)
#else
#define ROOKERY_ROUNDED(Real, name, overloaded, parameters, arguments) \
    Real __spirv_ocl_##overloaded parameters;                          \
    ROOKERY_DEFINE(Real, name, parameters, __spirv_ocl_##overloaded arguments)
#endif

// clang-format off
#define ROOKERY_OF_ONE(KIND, name) \
    ROOKERY_##KIND(float, name##f, name, (float x), (x)) ROOKERY_##KIND(double, name, name, (double x), (x))
#define ROOKERY_OF_TWO(KIND, name)                                   \
    ROOKERY_##KIND(float, name##f, name, (float x, float y), (x, y)) \
    ROOKERY_##KIND(double, name, name, (double x, double y), (x, y))
#define ROOKERY_TO_WHOLE(Whole, name, rounding) \
    ROOKERY_DEFINE(Whole, name##f, (float x), rounding##f(x)) ROOKERY_DEFINE(Whole, name, (double x), rounding(x))

ROOKERY_OF_ONE(ROUNDED, sin) ROOKERY_OF_ONE(ROUNDED, cos) ROOKERY_OF_ONE(ROUNDED, tan)
ROOKERY_OF_ONE(ROUNDED, asin) ROOKERY_OF_ONE(ROUNDED, acos) ROOKERY_OF_ONE(ROUNDED, atan)
ROOKERY_OF_ONE(ROUNDED, sinh) ROOKERY_OF_ONE(ROUNDED, cosh) ROOKERY_OF_ONE(ROUNDED, tanh)
ROOKERY_OF_ONE(ROUNDED, asinh) ROOKERY_OF_ONE(ROUNDED, acosh) ROOKERY_OF_ONE(ROUNDED, atanh)
ROOKERY_OF_ONE(ROUNDED, exp) ROOKERY_OF_ONE(ROUNDED, exp2) ROOKERY_OF_ONE(ROUNDED, expm1)
ROOKERY_OF_ONE(ROUNDED, log) ROOKERY_OF_ONE(ROUNDED, log2) ROOKERY_OF_ONE(ROUNDED, log10)
ROOKERY_OF_ONE(ROUNDED, log1p) ROOKERY_OF_ONE(ROUNDED, cbrt) ROOKERY_OF_ONE(ROUNDED, erf)
ROOKERY_OF_ONE(ROUNDED, erfc) ROOKERY_OF_ONE(ROUNDED, tgamma) ROOKERY_OF_ONE(ROUNDED, lgamma)
ROOKERY_OF_ONE(ROUNDED, round) ROOKERY_OF_TWO(ROUNDED, pow) ROOKERY_OF_TWO(ROUNDED, atan2)
ROOKERY_OF_TWO(ROUNDED, hypot) ROOKERY_OF_TWO(ROUNDED, fmod) ROOKERY_OF_ONE(EXACT, sqrt)
ROOKERY_OF_ONE(EXACT, fabs) ROOKERY_OF_ONE(EXACT, rint) ROOKERY_OF_ONE(EXACT, floor)
ROOKERY_OF_ONE(EXACT, ceil) ROOKERY_OF_ONE(EXACT, trunc) ROOKERY_OF_TWO(EXACT, copysign)
ROOKERY_OF_TWO(EXACT, fmin) ROOKERY_OF_TWO(EXACT, fmax) ROOKERY_OF_ONE(ROUNDED, exp10)
ROOKERY_OF_TWO(ROUNDED, remainder) ROOKERY_OF_TWO(ROUNDED, nextafter) ROOKERY_OF_TWO(ROUNDED, fdim)
ROOKERY_ROUNDED(float, ldexpf, ldexp, (float x, int n), (x, n))
ROOKERY_ROUNDED(double, ldexp, ldexp, (double x, int n), (x, n))
ROOKERY_EXACT(float, fmaf, fma, (float a, float b, float c), (a, b, c))
ROOKERY_EXACT(double, fma, fma, (double a, double b, double c), (a, b, c))
ROOKERY_TO_WHOLE(long, lround, round) ROOKERY_TO_WHOLE(long long, llround, round)
ROOKERY_TO_WHOLE(long, lrint, rint) ROOKERY_TO_WHOLE(long long, llrint, rint)
ROOKERY_TO_WHOLE(auto, nearbyint, rint)
// clang-format on

#undef ROOKERY_DEFINE
#undef ROOKERY_EXACT
#undef ROOKERY_ROUNDED
#undef ROOKERY_OF_ONE
#undef ROOKERY_OF_TWO
#undef ROOKERY_TO_WHOLE
