// Runs many generations in one launch, with a block for each island. The island is copied into shared memory,
// and the stages' own code runs on the copy, so the bits are the same. An island that outgrows the block
// stops early.
#pragma once

#include "kernels/algorithms/cma/steps.hpp"
#include "kernels/cuda/device/sweep.cuh"

namespace rookery::cma {

template <class Real>
ROOKERY_FN void copy_packs(const Real* from, Real* to, Index bytes) {
    for (Index pack = threadIdx.x; pack < bytes / pack_bytes; pack += blockDim.x)
        store_pack(to, pack, load_pack(from, pack));
}

template <class Real>
ROOKERY_FN void copy_state(const Island<Real>& from, const Island<Real>& to) {
    const Index row_bytes = from.shape.pitch * Index{sizeof(Real)};
    copy_packs(from.vectors, to.vectors, Index(Saved::count) * row_bytes);
    copy_packs(from.matrix, to.matrix, from.shape.matrix_rows() * row_bytes);
    if (threadIdx.x == 0) to.run = from.run;
}

/// The whole block calls it, and may read what the stage wrote afterwards.
template <class Stage, class Real>
ROOKERY_FN void run_on_block(const Island<Real>& island, Index size) {
    const int items = int(Stage::items(island.shape, size));
#pragma unroll 1
    for (int item = int(threadIdx.x / cuda::warp_size); item < items;
         item += int(blockDim.x / cuda::warp_size))
        Stage::run(cuda::Warp{}, island, item);
    __syncthreads();
}

/// `Capacity` is the most samples on the chip. ResidentKernel::shared_bytes() must match the way that the
/// memory is divided here.
template <class Objective, int Lanes, int Packs, int Capacity, class Real>
ROOKERY_FN void resident(const ScoreSamples<Real>& given, Index /*unused*/) {
    constexpr int width = pack_size<Real>;
    const Index index = given.scope.islands.first + blockIdx.x;
    const Island<Real> in_memory = given.arrays.island(given.problem, index, given.scope.origin);

    ScoreSamples<Real> mover = given;
    mover.problem.layout.first_island += index;
    mover.scope.islands = {0, 1};
    mover.scope.most_size = Capacity;
    mover.unscored += index;
    if (!mover.scope.includes(in_memory)) return;
    IslandArrays<Real>& arrays = mover.arrays;
    arrays.shape.capacity = Capacity;
    arrays.members = in_memory.members;
    arrays.runs = reinterpret_cast<RunState<Real>*>(cuda::shared_memory);
    arrays.vectors = reinterpret_cast<Real*>(arrays.runs + 1);
    arrays.matrices = arrays.vectors + Index(Saved::count) * arrays.shape.pitch;
    arrays.work = reinterpret_cast<Byte*>(arrays.matrices + arrays.shape.matrix_rows() * arrays.shape.pitch);

    copy_state(in_memory, mover.island_of(0));
    __syncthreads();
    while (mover.scope.includes(mover.island_of(0))) {
        const Island<Real> island = mover.island_of(0);
        const Index size = island.size();
        run_on_block<DrawNormals<width>>(island, size);
        run_on_block<ShapeSteps<width>>(island, size);
#pragma unroll 1
        for (Index first = 0; first < size; first += blockDim.x / Lanes) {
            const bool present = first + threadIdx.x / Lanes < size;
            const Index k = present ? first + threadIdx.x / Lanes : 0;
            const cuda::TileGroup<Lanes, Packs, 1> group{mover.problem.layout.columns_of(0), present};
            const Partial<Real> total = cuda::move_and_fold<Objective>(mover, group, k);
            if (present && group.lane() == 0)
                mover.accept(k, outcome_of<Objective>(mover.problem, mover.candidate(k), total));
        }
        __syncthreads();
        run_on_block<RankSamples>(island, size);
        run_on_block<WeighSamples>(island, size);
        run_on_block<SumStepChunks<width>>(island, size);
        run_on_block<AdaptMatrix<width>>(island, size);
        run_on_block<MoveMean>(island, size);
    }
    copy_state(mover.island_of(0), in_memory);
}

}  // namespace rookery::cma
