// ROOKERY_ASSERT checks one of our own assumptions in a debug build, and costs nothing in a release. A user's
// input is never checked this way: that throws an InputError in every build.
#pragma once

#if defined(NDEBUG) || defined(__CUDACC_RTC__)
#define ROOKERY_ASSERT(condition) static_cast<void>(sizeof(condition))
#else
#include <cassert>
#define ROOKERY_ASSERT(condition) assert(condition)
#endif
