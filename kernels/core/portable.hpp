// The little that host compilers and NVRTC must agree on. Kernel headers include no host library.
#pragma once

#ifdef __CUDACC_RTC__
#define ROOKERY_FN __device__ __forceinline__
#else
#define ROOKERY_FN inline
#endif

#if defined(__CUDACC_RTC__) || defined(__clang__)
#define ROOKERY_UNROLL _Pragma("unroll")
#else
#define ROOKERY_UNROLL _Pragma("GCC unroll 32")
#endif

// For a loop whose count is a constant only where the kernel is compiled at run time; and for a long one
// whose loads should overlap there.
#ifdef __CUDACC_RTC__
#define ROOKERY_UNROLL_ON_GPU ROOKERY_UNROLL
#define ROOKERY_UNROLL_SOME_ON_GPU _Pragma("unroll 8")
#else
#define ROOKERY_UNROLL_ON_GPU
#define ROOKERY_UNROLL_SOME_ON_GPU
#endif

namespace rookery {

using Index = long long;
using Byte = unsigned char;
using Word32 = unsigned int;
using Word64 = unsigned long long;

template <class A, class B>
inline constexpr bool same_type = false;
template <class A>
inline constexpr bool same_type<A, A> = true;

template <class To, class From>
ROOKERY_FN To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
#ifdef __CUDACC_RTC__
    memcpy(&to, &from, sizeof(to));
#else
    __builtin_memcpy(&to, &from, sizeof(to));
#endif
    return to;
}

template <class T>
constexpr T least(T a, T b) {
    return b < a ? b : a;
}

template <class T>
constexpr T greatest(T a, T b) {
    return a < b ? b : a;
}

constexpr Index divide_up(Index count, Index size) { return (count + size - 1) / size; }

constexpr Index round_up(Index count, Index size) { return divide_up(count, size) * size; }

constexpr Index power_of_two_above(Index count) {
    Index power = 1;
    while (power < count) power *= 2;
    return power;
}

ROOKERY_FN int count_ones(Word32 word) {
#ifdef __CUDACC_RTC__
    return __popc(word);
#else
    return __builtin_popcount(word);
#endif
}

/// The place of the lowest 1 in a word that is not 0.
ROOKERY_FN int lowest_one(Word32 word) {
#ifdef __CUDACC_RTC__
    return __ffs(int(word)) - 1;
#else
    return __builtin_ctz(word);
#endif
}

/// The indices first, first + 1, ... of `count` things.
struct Range {
    Index first = 0;
    Index count = 0;

    constexpr Index end() const { return first + count; }
    constexpr bool contains(Index i) const { return i >= first && i < end(); }
};

/// The items of some things that each have as many.
constexpr Range items_of(Range things, Index on_each) {
    return {things.first * on_each, things.count * on_each};
}

/// Part `part` of `parts` nearly equal parts. The first are the largest.
constexpr Range even_share(Index total, Index parts, Index part) {
    const Index extra = total % parts;
    return {part * (total / parts) + least(part, extra), total / parts + (part < extra ? 1 : 0)};
}

/// Adds to a counter that other threads add to.
ROOKERY_FN void add_to_counter(Word64& counter, Word64 amount) {
#ifdef __CUDACC_RTC__
    atomicAdd(&counter, amount);
#else
    __atomic_fetch_add(&counter, amount, __ATOMIC_RELAXED);
#endif
}

/// Raises a number that other threads raise.
ROOKERY_FN void raise_to(Word64& number, Word64 floor) {
#ifdef __CUDACC_RTC__
    atomicMax(&number, floor);
#else
    Word64 current = __atomic_load_n(&number, __ATOMIC_RELAXED);
    while (current < floor &&
           !__atomic_compare_exchange_n(&number, &current, floor, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
#endif
}

/// Fills a place that other threads may fill, unless one has. Returns what it held.
ROOKERY_FN Word64 fill_if_zero(Word64& place, Word64 value) {
#ifdef __CUDACC_RTC__
    return atomicCAS(&place, 0, value);
#else
    return __sync_val_compare_and_swap(&place, 0, value);
#endif
}

}  // namespace rookery
