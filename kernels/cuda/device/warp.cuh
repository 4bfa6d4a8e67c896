// Exchanges inside a warp. Every lane of the warp must make each call.
#pragma once

#include "kernels/core/team.hpp"
#include "kernels/cuda/work.hpp"

namespace rookery::cuda {

inline constexpr Word32 whole_warp = 0xffffffffU;

/// The block's shared memory, whose size is KernelSpec::shared_bytes.
extern __shared__ __align__(pack_bytes) Byte shared_memory[];

ROOKERY_FN Index thread_in_grid() { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }

template <class T>
struct ShuffleWords {
    static_assert(sizeof(T) % sizeof(Word32) == 0);
    Word32 at[sizeof(T) / sizeof(Word32)];
};

/// Combines the values in each group of `Lanes` neighbouring lanes by repeated halving. Every lane gets its
/// own group's result.
template <int Lanes, class T, class Combine>
ROOKERY_FN T across_lanes(T value, Combine combine) {
#pragma unroll
    for (int half = Lanes / 2; half > 0; half /= 2) {
        auto words = bits_as<ShuffleWords<T>>(value);
#pragma unroll
        for (Word32& word : words.at) word = __shfl_xor_sync(whole_warp, word, half);
        value = combine(value, bits_as<T>(words));
    }
    return value;
}

template <int Lanes>
ROOKERY_FN bool in_any_lane(bool condition) {
    const Word32 group = (whole_warp >> (warp_size - Lanes)) << (threadIdx.x % warp_size / Lanes * Lanes);
    return (__ballot_sync(whole_warp, condition) & group) != 0;
}

#if ROOKERY_WARP_SIZE == 1
/// It is a type of its own, since some steps take SingleThread to mean the CPU back end.
struct Warp : SingleThread {};
#else
/// A warp is a team, as core/team.hpp describes.
struct Warp {
    static ROOKERY_FN Index rank() { return threadIdx.x % warp_size; }
    static constexpr Index size() { return warp_size; }
    static ROOKERY_FN void sync() { __syncwarp(); }
    static ROOKERY_FN bool any(bool condition) { return __any_sync(whole_warp, condition) != 0; }

    static ROOKERY_FN int lowest(int number) {
#if __CUDA_ARCH__ >= 800
        return __reduce_min_sync(whole_warp, number);
#else
        return across_lanes<warp_size>(number, [](int a, int b) { return least(a, b); });
#endif
    }

    template <class T>
    static ROOKERY_FN T of_rank(int lane, T number) {
        return __shfl_sync(whole_warp, number, lane);
    }

    template <class T, class Join>
    static ROOKERY_FN T across(T value, Join join) {
        return across_lanes<warp_size>(value, join);
    }

    template <class T>
    static ROOKERY_FN T sum(T number) {
        return across_lanes<warp_size>(number, [](T a, T b) { return a + b; });
    }

    template <class Real, int Most, class Term>
    static ROOKERY_FN void sums(Real (&totals)[Most], int count, Index length, Term term) {
        for (Real& total : totals) total = 0;
#pragma unroll 4
        for (Index i = rank(); i < length; i += warp_size) {
#pragma unroll
            for (int k = 0; k < Most; ++k) {
                if (k < count) totals[k] += term(k, i);
            }
        }
#pragma unroll
        for (int k = 0; k < Most; ++k) {
            if (k < count) totals[k] = sum(totals[k]);
        }
    }

    template <class T, class Term, class Join>
    static ROOKERY_FN T fold(T total, Index length, Term term, Join join) {
        for (Index i = rank(); i < length; i += warp_size) total = join(total, term(i));
        return across_lanes<warp_size>(total, join);
    }

    /// The lanes that share an index form a list, which is summed by pointer jumping. Its first lane writes.
    template <class Real>
    static ROOKERY_FN void add_at(Real* numbers, int index, Real amount) {
        const int lane = int(rank());
        const Word32 peers = __match_any_sync(whole_warp, index);
        const Word32 later = index < 0 ? 0 : peers & ~(whole_warp >> (warp_size - 1 - lane));
        for (int next = later != 0 ? lowest_one(later) : -1; any(next >= 0);) {
            const Real other = __shfl_sync(whole_warp, amount, next);
            const int after_next = __shfl_sync(whole_warp, next, next);
            if (next < 0) continue;
            amount += other;
            next = after_next;
        }
        if (index >= 0 && lowest_one(peers) == lane) numbers[index] += amount;
        sync();
    }

    template <class BitAt>
    static ROOKERY_FN Word32 word_of(BitAt bit_at) {
        return __ballot_sync(whole_warp, bit_at(int(rank())));
    }
};
#endif

}  // namespace rookery::cuda
