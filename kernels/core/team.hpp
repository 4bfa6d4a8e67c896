// A *team* is the threads that work on one item together: one thread on the CPU, and a warp or a block on the
// GPU (cuda/device/warp.cuh). All of a team's threads make each call, and all get its result.
#pragma once

#include "kernels/core/portable.hpp"

namespace rookery {

struct Solo {
    static constexpr Index rank() { return 0; }
    static constexpr Index size() { return 1; }

    /// Afterwards each thread sees what the others wrote before.
    static ROOKERY_FN void sync() {}

    static constexpr bool any(bool condition) { return condition; }
    static constexpr int lowest(int number) { return number; }

    template <class T>
    static constexpr T sum(T number) {
        return number;
    }

    /// The word whose k-th bit is bit_at(k). One thread calls it for each k.
    template <class BitAt>
    static ROOKERY_FN Word32 word_of(BitAt bit_at) {
        Word32 word = 0;
        for (int k = 0; k < 32; ++k) word |= Word32(bit_at(k)) << k;
        return word;
    }
};

}  // namespace rookery
