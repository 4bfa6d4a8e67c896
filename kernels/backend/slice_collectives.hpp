#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery {

/// Collective operations among the ranks that hold slices, or else replicas, of the same rows. They take
/// buffers in the back end's memory, and run in order with the back end's other work.
class SliceCollectives {
  public:
    virtual ~SliceCollectives() = default;

    virtual void allgather(const void* own, void* all, Index bytes_each) = 0;

    /// Sends to the slice `step` places after this one, and receives from the slice `step` places before it.
    /// The slices form a ring.
    virtual void ring_shift(const void* out, void* in, Index bytes, int step) = 0;

    /// Gives every slice every word of the buffer. Beforehand, each word must be zero on all slices but one.
    virtual void allreduce_bits(void* buffer, Index bytes) = 0;

    /// NCCL sets up its connections at the first call of each kind and size. So code that declares buffers
    /// for a collective adds that exact call here. It is made once during set-up, while the buffers hold
    /// zeros.
    std::vector<std::function<void()>> warm_up_calls;
};

/// Scoring sliced rows takes this exchange and the next one. Every slice must make both calls.
template <class View>
void exchange_edges(SliceCollectives& collectives, const View& problem) {
    const auto& slicing = problem.slicing;
    collectives.ring_shift(slicing.own_edges, slicing.next_edges,
                           problem.layout.members() * slicing.reach * Index{sizeof(*slicing.own_edges)}, -1);
}

template <class View>
void exchange_subtrees(SliceCollectives& collectives, const View& problem) {
    const auto& slicing = problem.slicing;
    collectives.allgather(
        slicing.own_subtrees, slicing.all_subtrees,
        problem.layout.members() * slicing.most_subtrees * Index{sizeof(*slicing.own_subtrees)});
}

}  // namespace rookery
