// The kernels around steps other than movers. backend/contracts.hpp says what each kind of step provides.
#pragma once

#include "kernels/cuda/device/warp.cuh"
#include "kernels/objective/objective_ref.hpp"

namespace rookery::cuda {

template <class Step>
ROOKERY_FN void each(const Step& step, Range items) {
    if (thread_in_grid() < items.count) step(items.first + thread_in_grid());
}

template <class Objective, int... Sizes, class Step>
ROOKERY_FN void each_scoring(const Step& step, Range items) {
    if (thread_in_grid() < items.count)
        step.template operator()<Sizes...>(ObjectiveRef<Objective>{}, items.first + thread_in_grid());
}

template <int ScratchBytes, class Step>
ROOKERY_FN void teams(const Step& step, Range items) {
    const Index item = thread_in_grid() / warp_size;
    if (item >= items.count) return;
    if constexpr (warp_size == 1) {
        alignas(pack_bytes) Byte scratch[greatest(ScratchBytes, 1)];
        step(Warp{}, items.first + item, scratch);
    } else {
        step(Warp{}, items.first + item, shared_memory + threadIdx.x / warp_size * ScratchBytes);
    }
}

/// Returns the first of all the threads' winners. The whole block must call it, and the first warp gets the
/// result.
template <int Threads, class Step, class Winner>
ROOKERY_FN Winner first_in_block(const Step& step, Winner winner) {
    const auto first_of = [&](Winner a, Winner b) { return step.first_of(a, b); };
    winner = across_lanes<warp_size>(winner, first_of);
    if constexpr (Threads > warp_size) {
        __shared__ Winner of_warps[Threads / warp_size];
        if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = winner;
        __syncthreads();
        winner = across_lanes<Threads / warp_size>(of_warps[threadIdx.x % (Threads / warp_size)], first_of);
        __syncthreads();
    }
    return winner;
}

/// Several blocks may share a segment. The last of them to finish compares their winners.
template <int Threads, class Step, class Winner>
ROOKERY_FN void search(const Step& step, SearchWork<Winner> work) {
    const Index blocks = work.blocks_per_segment;
    const Index segment = work.segments.first + blockIdx.x / blocks;
    const Index part = blockIdx.x % blocks;
    Winner winner = step.sentinel();
#pragma unroll 4
    for (Index i = part * Threads + threadIdx.x; i < work.length; i += blocks * Threads) {
        winner = step.first_of(winner, step.candidate(segment, i));
    }
    winner = first_in_block<Threads>(step, winner);

    if (blocks > 1) {
        bool last = false;
        if (threadIdx.x == 0) {
            work.of_blocks[segment * blocks + part] = winner;
            __threadfence();
            last = atomicInc(work.finished_blocks + segment, Word32(blocks - 1)) == blocks - 1;
            __threadfence();
        }
        if (__syncthreads_or(last) == 0) return;
        winner = step.sentinel();
        for (Index i = threadIdx.x; i < blocks; i += Threads) {
            winner = step.first_of(winner, work.of_blocks[segment * blocks + i]);
        }
        winner = first_in_block<Threads>(step, winner);
    }
    if (threadIdx.x == 0) step.found(segment, winner);
}

}  // namespace rookery::cuda
