// Defines the macros of <cmath>, so that a user's objective file need not include it.
#pragma once

#include "kernels/core/real.hpp"

#ifndef INFINITY
#define INFINITY (::rookery::math::infinity<float>())
#endif
#ifndef NAN
#define NAN (::rookery::bits_as<float>(0x7fc00000U))
#endif
#ifndef M_PI
#define M_PI 3.141592653589793
#define M_E 2.718281828459045
#endif
