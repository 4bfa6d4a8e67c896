// Picks the vector width at run time, so that one build suits every node of a cluster.
#pragma once

namespace rookery::cpu {

enum class Simd { baseline, avx2, avx512 };

// Each wrapper inlines its whole body, and so compiles it for one instruction set. Compiling a file once for
// each set would be unsafe, because the linker could pick a wide copy of an inline function for a narrow
// processor.
#ifdef __x86_64__
template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(const Body& body) {
    return body();
}

#ifdef __clang__
#define ROOKERY_AVX512 gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma"), clang::min_vector_width(512)
#else
#define ROOKERY_AVX512 gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma,prefer-vector-width=512")
#endif

template <class Body>
[[ROOKERY_AVX512, gnu::flatten]] void with_avx512(const Body& body) {
    body();
}
#endif

template <class Body>
[[gnu::flatten]] void flattened(const Body& body) {
    body();
}

/// Runs `body`, compiled for the given instructions. Every width gives the same bits.
template <class Body>
void vectorised([[maybe_unused]] Simd simd, const Body& body) {
#if defined(ROOKERY_ONE_WIDTH)  // The whole file is compiled for the processor at hand.
    return flattened(body);
#elif defined(__x86_64__)
    if (simd == Simd::avx512) return with_avx512(body);
    if (simd == Simd::avx2) return with_avx2(body);
#endif
    body();
}

/// Runs scalar code, which gains from a hardware fma but not from wider vectors.
template <class Body>
auto with_fma([[maybe_unused]] Simd simd, const Body& body) {
#if defined(__x86_64__) && !defined(ROOKERY_ONE_WIDTH)
    if (simd != Simd::baseline) return with_avx2(body);
#endif
    return body();
}

}  // namespace rookery::cpu

/// Promises that the next loop's iterations are independent.
#ifdef __clang__
#define ROOKERY_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ROOKERY_INDEPENDENT _Pragma("GCC ivdep")
#endif
