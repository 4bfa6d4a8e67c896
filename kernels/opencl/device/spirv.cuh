// CUDA's built-in functions for a driver that takes SPIR-V. See dialect.cuh. OpenCL promises no warps, so a
// warp is one thread here, and exchanges nothing.
#pragma once

#define ROOKERY_WARP_SIZE 1
#define __launch_bounds__(threads, blocks)

// Only the lanes of one warp share memory here, so it can be the thread's own. PoCL would give one copy of a
// shared variable to all blocks, unless the kernel itself declared it.
#define __shared__

// llvm-spirv knows OpenCL's functions by the names that they have in the global namespace.
size_t get_local_id(unsigned dimension), get_local_size(unsigned dimension);
size_t get_group_id(unsigned dimension), get_num_groups(unsigned dimension);
__attribute__((convergent)) void barrier(unsigned memories);

#define threadIdx (RookeryGridNumber{unsigned(::get_local_id(0))})
#define blockDim (RookeryGridNumber{unsigned(::get_local_size(0))})
#define blockIdx (RookeryGridNumber{unsigned(::get_group_id(0))})
#define gridDim (RookeryGridNumber{unsigned(::get_num_groups(0))})

__forceinline__ unsigned __umulhi(unsigned a, unsigned b) { return unsigned(1ULL * a * b >> 32); }

__forceinline__ unsigned __byte_perm(unsigned a, unsigned b, unsigned places) {
    const unsigned long long bytes = 1ULL * b << 32 | a;
    unsigned word = 0;
    for (int k = 0; k < 4; ++k) word |= unsigned(bytes >> 8 * (places >> 4 * k & 7) & 0xff) << 8 * k;
    return word;
}

__forceinline__ void __syncthreads() {
    constexpr unsigned local_and_global_memory = 3;
    barrier(local_and_global_memory);
}

/// Only blocks of one warp call this.
__forceinline__ int __syncthreads_or(int condition) { return condition; }

// These are instructions of SPIR-V, whose numbers name the threads that they affect and the order they keep.
enum : int { rookery_whole_device = 1, rookery_relaxed = 0, rookery_global_memory_in_order = 0x210 };
void __spirv_MemoryBarrier(int scope, int order);
template <class T>
T __spirv_AtomicIAdd(T* place, int scope, int order, T amount);
template <class T>
T __spirv_AtomicUMax(T* place, int scope, int order, T floor);
template <class T>
T __spirv_AtomicCompareExchange(T* place, int scope, int order, int order_if_unequal, T value, T expected);

__forceinline__ void __threadfence() {
    __spirv_MemoryBarrier(rookery_whole_device, rookery_global_memory_in_order);
}

/// The counter goes back to 0 after `last`. No other thread may add to it then.
__forceinline__ unsigned atomicInc(unsigned* counter, unsigned last) {
    const unsigned before = __spirv_AtomicIAdd(counter, rookery_whole_device, rookery_relaxed, 1U);
    if (before == last) *counter = 0;
    return before;
}

__forceinline__ void atomicAdd(unsigned long long* counter, unsigned long long amount) {
    __spirv_AtomicIAdd(counter, rookery_whole_device, rookery_relaxed, amount);
}

__forceinline__ void atomicMax(unsigned long long* number, unsigned long long floor) {
    __spirv_AtomicUMax(number, rookery_whole_device, rookery_relaxed, floor);
}

__forceinline__ unsigned long long atomicCAS(unsigned long long* place, unsigned long long expected,
                                             unsigned long long value) {
    return __spirv_AtomicCompareExchange(place, rookery_whole_device, rookery_relaxed, rookery_relaxed, value,
                                         expected);
}

__forceinline__ void __syncwarp() {}
__forceinline__ unsigned __ballot_sync(unsigned /*lanes*/, bool condition) { return condition; }
__forceinline__ unsigned __shfl_xor_sync(unsigned /*lanes*/, unsigned word, int /*distance*/) { return word; }
