// Stands in for <cmath>, <cstdint> and the like under NVRTC, which has no standard library.
#pragma once

#include "kernels/objective/usual_math.hpp"

using int32_t = int;
using int64_t = long long;
using uint32_t = unsigned int;
using uint64_t = unsigned long long;

namespace std {
using namespace rookery::usual_math;
using ::int32_t, ::int64_t, ::size_t, ::uint32_t, ::uint64_t;
}  // namespace std
