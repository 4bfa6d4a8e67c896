// One item's weights in sixteen constraints, rounded to a byte each. CPUs and GPUs both have an instruction
// that sums the absolute differences of several bytes. Overload can be written as such a sum, because
// max(0, w - r) = (|w - r| + w - r) / 2.
#pragma once

#include "kernels/core/portable.hpp"

#if defined(__SSE2__) && !defined(__CUDACC_RTC__)
#include <emmintrin.h>
#endif

namespace rookery::binary_pso {

struct alignas(16) WeightBytes {
    static constexpr int size = 16;

    Byte at[size];
};

#if defined(__CUDACC_RTC__) && !defined(ROOKERY_OPENCL_CODE)

struct AbsoluteDifference {
    Word32 sum = 0;

    ROOKERY_FN void add(const WeightBytes& a, const WeightBytes& b) {
        const auto x = reinterpret_cast<const uint4&>(a);
        const auto y = reinterpret_cast<const uint4&>(b);
        add(x.x, y.x), add(x.y, y.y), add(x.z, y.z), add(x.w, y.w);
    }
    ROOKERY_FN void add(Word32 a, Word32 b) {
        asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    }
    ROOKERY_FN int total() const { return int(sum); }
};

ROOKERY_FN void set_shifted(WeightBytes& to, const WeightBytes& from, const WeightBytes& down,
                            const WeightBytes& up) {
    const auto x = reinterpret_cast<const uint4&>(from);
    const auto d = reinterpret_cast<const uint4&>(down);
    const auto u = reinterpret_cast<const uint4&>(up);
    // Twice each byte of the result is up + 255 - down + |x - down| - |255 - x - up|. Every byte of the
    // result is in range, so whole words can be added, and any carries between bytes cancel.
    const auto shifted = [](Word32 a, Word32 b, Word32 c) {
        return Word32((Word64{c} + ~b + __vabsdiffu4(a, b) - __vabsdiffu4(~a, c)) >> 1);
    };
    reinterpret_cast<uint4&>(to) = {shifted(x.x, d.x, u.x), shifted(x.y, d.y, u.y), shifted(x.z, d.z, u.z),
                                    shifted(x.w, d.w, u.w)};
}

#elif defined(__SSE2__) && !defined(__CUDACC_RTC__)

struct AbsoluteDifference {
    __m128i halves = _mm_setzero_si128();

    void add(const WeightBytes& a, const WeightBytes& b) {
        halves = _mm_add_epi64(halves, _mm_sad_epu8(bits_as<__m128i>(a), bits_as<__m128i>(b)));
    }
    int total() const { return _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves))); }
};

inline void set_shifted(WeightBytes& to, const WeightBytes& from, const WeightBytes& down,
                        const WeightBytes& up) {
    to = bits_as<WeightBytes>(
        _mm_adds_epu8(_mm_subs_epu8(bits_as<__m128i>(from), bits_as<__m128i>(down)), bits_as<__m128i>(up)));
}

#else

/// Adds up the absolute differences between pairs of WeightBytes.
struct AbsoluteDifference {
    int sum = 0;

    void add(const WeightBytes& a, const WeightBytes& b) {
        for (int k = 0; k < WeightBytes::size; ++k) sum += __builtin_abs(a.at[k] - b.at[k]);
    }
    int total() const { return sum; }
};

/// Sets each byte to from - down + up, clamped to [0, 255]. For each byte, `down` or `up` must be 0.
inline void set_shifted(WeightBytes& to, const WeightBytes& from, const WeightBytes& down,
                        const WeightBytes& up) {
    for (int k = 0; k < WeightBytes::size; ++k)
        to.at[k] = Byte(least(greatest(from.at[k] - down.at[k] + up.at[k], 0), 255));
}

#endif

}  // namespace rookery::binary_pso
