// The arguments that kernels take besides their step.
#pragma once

#include "kernels/objective/fold.hpp"

namespace rookery::cuda {

inline constexpr int warp_size = 32;

template <class Real>
struct SweepWork {
    Range members;
    Partial<Real>* partials;  ///< There is one for each tile of each member, if a second pass follows.
    Real* chunk_sums;         ///< There is one for each chunk of parts of each member.
    bool backwards;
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
