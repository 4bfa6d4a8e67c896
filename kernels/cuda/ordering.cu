// CUB's merge sort lets its kernels overlap, by programmatic dependent launch. They then race: code for
// compute_75 lacks the instruction that waits for the kernel before, and CUB 3.0 waits too late in any case
// (NVIDIA/cccl 9134 and 5297). CUB 3.0 also lacks the public switch.
#define CCCL_DISABLE_PDL
#include <cub/version.cuh>
#if CUB_VERSION / 100 == 3000
#include <cuda/std/__cccl/cuda_capabilities.h>
#undef _CCCL_HAS_PDL
#define _CCCL_HAS_PDL 0
#endif

#include <cub/block/block_scan.cuh>
#include <cub/device/device_merge_sort.cuh>

#include <stdexcept>
#include <string>

#include "kernels/cuda/ordering.hpp"

namespace rookery::cuda {
namespace {

constexpr int scan_threads = 256;
constexpr int scanned_by_a_thread = 4;

constexpr int count_threads = 1024;
constexpr int ranked_by_a_block = 16;  // 32 makes a generation of 1000 members 4 % slower on an H100.
constexpr int ranked_by_a_thread = 4;

/// Up to this many comparisons, counting beats CUB's merge sort, whose passes are launches of their own.
constexpr double most_comparisons = 1 << 26;

void check(cudaError_t status, const char* work) {
    if (status != cudaSuccess)
        throw std::runtime_error(std::string(work) + " failed: " + cudaGetErrorString(status));
}

/// Each block scans one segment.
__global__ void __launch_bounds__(scan_threads) scan(Word64* numbers, Index length) {
    using BlockScan = cub::BlockScan<Word64, scan_threads>;
    __shared__ BlockScan::TempStorage storage;
    Word64* segment = numbers + blockIdx.x * length;
    Word64 before = 0;
    for (Index tile = 0; tile < length; tile += scan_threads * scanned_by_a_thread) {
        const Index first = tile + threadIdx.x * scanned_by_a_thread;
        Word64 own[scanned_by_a_thread];
        for (int k = 0; k < scanned_by_a_thread; ++k) own[k] = first + k < length ? segment[first + k] : 0;
        Word64 total = 0;
        BlockScan(storage).InclusiveSum(own, own, total);
        for (int k = 0; k < scanned_by_a_thread && first + k < length; ++k)
            segment[first + k] = before + own[k];
        before += total;
        __syncthreads();
    }
}

/// Compares two keys of one segment without a branch.
__device__ int is_ahead(const SortKey& a, const SortKey& b) {
    return (a.violation < b.violation) |
           ((a.violation == b.violation) &
            ((a.value < b.value) | ((a.value == b.value) & (a.place < b.place))));
}

/// A key's rank is the number of keys ahead of it. Each block ranks a few keys, and its threads divide the
/// comparisons among them. A thread compares each key that it loads with several of the block's.
__global__ void __launch_bounds__(count_threads)
    sort_by_counting(const SortKey* from, SortKey* to, int length) {
    constexpr int readers = ranked_by_a_block / ranked_by_a_thread;
    __shared__ int ranks[ranked_by_a_block];
    const int blocks = (length + ranked_by_a_block - 1) / ranked_by_a_block;
    const Index segment = Index{blockIdx.x / blocks} * length;
    const int first = blockIdx.x % blocks * ranked_by_a_block;
    const int own = threadIdx.x % readers * ranked_by_a_thread;
    SortKey mine[ranked_by_a_thread];
    for (int k = 0; k < ranked_by_a_thread; ++k) mine[k] = from[segment + min(first + own + k, length - 1)];
    if (threadIdx.x < ranked_by_a_block) ranks[threadIdx.x] = 0;
    __syncthreads();
    int ahead[ranked_by_a_thread] = {};
#pragma unroll 4
    for (int place = threadIdx.x / readers; place < length; place += blockDim.x / readers) {
        const SortKey other = from[segment + place];
        for (int k = 0; k < ranked_by_a_thread; ++k) ahead[k] += is_ahead(other, mine[k]);
    }
    for (int k = 0; k < ranked_by_a_thread; ++k) {
        for (int half = 16; half >= readers; half /= 2) ahead[k] += __shfl_xor_sync(~0U, ahead[k], half);
        if (threadIdx.x % 32 < readers) atomicAdd(ranks + own + k, ahead[k]);
    }
    __syncthreads();
    if (threadIdx.x < ranked_by_a_block && first + threadIdx.x < length)
        to[segment + ranks[threadIdx.x]] = from[segment + first + threadIdx.x];
}

struct InOrder {
    __device__ bool operator()(const SortKey& a, const SortKey& b) const { return a < b; }
};

}  // namespace

void queue_scan(Word64* numbers, Index segments, Index length, void* stream) {
    scan<<<unsigned(segments), scan_threads, 0, cudaStream_t(stream)>>>(numbers, length);
    check(cudaGetLastError(), "a scan");
}

void queue_sort(const SortKey* from, SortKey* to, Index segments, Index length, void* scratch, void* stream) {
    if (double(segments) * double(length) * double(length) <= most_comparisons) {
        const auto blocks = unsigned(segments * divide_up(length, ranked_by_a_block));
        const auto threads = unsigned(least<Index>(round_up(length, 32), count_threads));
        sort_by_counting<<<blocks, threads, 0, cudaStream_t(stream)>>>(from, to, int(length));
        return check(cudaGetLastError(), "a sort");
    }
    auto bytes = std::size_t(sort_scratch_bytes(segments * length));
    check(cub::DeviceMergeSort::SortKeysCopy(scratch, bytes, from, to, segments * length, InOrder{},
                                             cudaStream_t(stream)),
          "cub::DeviceMergeSort");
}

}  // namespace rookery::cuda
