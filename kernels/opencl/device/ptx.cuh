// CUDA's built-in functions for NVIDIA's OpenCL driver, which takes PTX. See dialect.cuh.
#pragma once

#define ROOKERY_WARP_SIZE 32
#define __shared__ __attribute__((shared))
#define __launch_bounds__(threads, blocks) __attribute__((launch_bounds(threads, blocks)))

#define threadIdx (RookeryGridNumber{unsigned(__nvvm_read_ptx_sreg_tid_x())})
#define blockDim (RookeryGridNumber{unsigned(__nvvm_read_ptx_sreg_ntid_x())})
#define blockIdx (RookeryGridNumber{unsigned(__nvvm_read_ptx_sreg_ctaid_x())})
#define gridDim (RookeryGridNumber{unsigned(__nvvm_read_ptx_sreg_nctaid_x())})

__forceinline__ unsigned __umulhi(unsigned a, unsigned b) { return __nvvm_mulhi_ui(a, b); }
__forceinline__ unsigned __byte_perm(unsigned a, unsigned b, unsigned places) {
    return __nvvm_prmt(a, b, places);
}

__forceinline__ int __syncthreads_or(int condition) { return __nvvm_bar0_or(condition); }
__forceinline__ void __threadfence() { __nvvm_membar_gl(); }
__forceinline__ unsigned atomicInc(unsigned* counter, unsigned last) {
    return __nvvm_atom_inc_gen_ui(counter, last);
}

__forceinline__ void atomicAdd(unsigned long long* counter, unsigned long long amount) {
    __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

__forceinline__ void atomicMax(unsigned long long* number, unsigned long long floor) {
    __atomic_fetch_max(number, floor, __ATOMIC_RELAXED);
}

__forceinline__ unsigned long long atomicCAS(unsigned long long* place, unsigned long long expected,
                                             unsigned long long value) {
    return __sync_val_compare_and_swap(place, expected, value);
}

__forceinline__ void __syncwarp() { __nvvm_bar_warp_sync(0xffffffffU); }
__forceinline__ int __any_sync(unsigned lanes, bool condition) {
    return __nvvm_vote_any_sync(lanes, condition);
}
__forceinline__ unsigned __ballot_sync(unsigned lanes, bool condition) {
    return __nvvm_vote_ballot_sync(lanes, condition);
}
__forceinline__ unsigned __match_any_sync(unsigned lanes, int number) {
    return __nvvm_match_any_sync_i32(lanes, number);
}
__forceinline__ unsigned __shfl_xor_sync(unsigned lanes, unsigned word, int distance) {
    return __nvvm_shfl_sync_bfly_i32(lanes, word, distance, ROOKERY_WARP_SIZE - 1);
}

template <class T>
__forceinline__ T __shfl_sync(unsigned lanes, T number, int lane) {
    int words[(sizeof(T) + sizeof(int) - 1) / sizeof(int)] = {};
    memcpy(words, &number, sizeof(T));
    for (int& word : words) word = __nvvm_shfl_sync_idx_i32(lanes, word, lane, ROOKERY_WARP_SIZE - 1);
    memcpy(&number, words, sizeof(T));
    return number;
}
