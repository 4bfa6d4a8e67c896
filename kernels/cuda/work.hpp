// The arguments that kernels take besides their step.
#pragma once

#include "kernels/objective/fold.hpp"

namespace rookery::cuda {

/// A warp is one thread on an OpenCL device that has none. So a launcher asks Gpu::warp_size.
#ifdef ROOKERY_WARP_SIZE
inline constexpr int warp_size = ROOKERY_WARP_SIZE;
#else
inline constexpr int warp_size = 32;
#endif

template <class Real>
struct SweepWork {
    Range members;
    Partial<Real>* partials;  ///< There is one for each tile of each member, if a second pass follows.
    Real* chunk_sums;         ///< There is one for each chunk of parts of each member.
    bool backwards;
    int spacing = 1;  ///< Where one thread scores a member, only one thread in so many has a member.
};

/// The work of having a GpuObjective score the candidates that a sweep has made.
template <class Real>
struct BatchWork {
    /// A block of gather_points() has so many threads, and each copies so many coordinates.
    static constexpr int gather_threads = 256;
    static constexpr int gather_depth = 4;

    Range members;
    const Partial<Real>* partials;
    Word64* counts;  ///< For each of the members, it counts the points up to and including its own.
    Real* points;
    const void* values;
    Index value_stride;
    bool values_are_single;
    Index objective_stride = 0;
};

template <class Winner>
struct SearchWork {
    Range segments;
    Index length;
    Index blocks_per_segment;
    Winner* of_blocks;
    Word32* finished_blocks;  ///< Each segment has a counter, which is 0 between launches.
};

}  // namespace rookery::cuda
