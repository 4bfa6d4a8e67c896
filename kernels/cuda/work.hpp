// What the host tells a kernel beside its step.
#pragma once

#include "kernels/objective/fold.hpp"

namespace rookery::cuda {

inline constexpr int warp_size = 32;

template <class Real>
struct SweepWork {
    Range members;
    Partial<Real>* partials;  ///< One for each tile of each member, where a second pass follows.
    Real* chunk_sums;         ///< One for each chunk of parts of each member.
    bool backwards;
};

template <class Winner>
struct SearchWork {
    Range segments;
    Index length;
    Index blocks_per_segment;
    Winner* of_blocks;
    Word32* finished_blocks;  ///< For each segment; 0 between launches.
};

}  // namespace rookery::cuda
