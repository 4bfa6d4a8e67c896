#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery {

/// Collectives among the ranks that hold slices of the same rows. They take buffers in the back end's memory,
/// and keep their place in its order of work.
class SliceCollectives {
  public:
    virtual ~SliceCollectives() = default;

    virtual void allgather(const void* own, void* all, Index bytes_each) = 0;

    /// Sends to the slice `step` on from this one, and receives from the one `step` back. The ends are
    /// joined.
    virtual void ring_shift(const void* out, void* in, Index bytes, int step) = 0;

    /// Each word is held by one slice, and is zero on the others. Then all hold it.
    virtual void allreduce_bits(void* buffer, Index bytes) = 0;

    /// NCCL connects each kind and size of call at its first use. So whoever declares buffers for a
    /// collective adds that very call here, and it is made once during set-up, while the buffers hold zeros.
    std::vector<std::function<void()>> warm_up_calls;
};

/// The two exchanges in scoring sliced rows. Every slice makes each call.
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
