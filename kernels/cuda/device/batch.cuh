// The kernels that pass a sweep's candidates to a GpuObjective, and take back their values.
#pragma once

#include "kernels/cuda/device/tile.cuh"

namespace rookery::cuda {

/// Returns the place in the batch of the k-th member's candidate, or -1 if it is not to be scored.
template <class Real>
ROOKERY_FN Index place_in_batch(const BatchWork<Real>& work, Index k) {
    const Word64 before = k == 0 ? 0 : work.counts[k - 1];
    return work.counts[k] > before ? Index(before) : -1;
}

/// Writes 1 for each member whose candidate is to be scored. A scan then turns those into counts.
template <class Mover, class Real>
ROOKERY_FN void mark_candidates(const Mover& mover, BatchWork<Real> work) {
    const Index k = thread_in_grid();
    if (k >= work.members.count) return;
    const Index member = work.members.first + k;
    const Index tiles = mover.problem.layout.tiles();
    const bool is_active = mover.active(member);
    bool is_outside = false;
    for (Index tile = 0; is_active && mover.may_leave() && tile < tiles; ++tile)
        is_outside |= work.partials[member * tiles + tile].outside != 0;
    if (is_outside) mover.accept(member, Outcome<Real>::outside());
    work.counts[k] = is_active && !is_outside ? 1 : 0;
}

template <class Mover, class Real>
ROOKERY_FN void gather_points(const Mover& mover, BatchWork<Real> work) {
    using Work = BatchWork<Real>;
    const Index width = mover.problem.layout.width;
    const Index first = Index(blockIdx.x) * Work::gather_threads * Work::gather_depth + threadIdx.x;
    // All the loads come before the stores, so that they are in flight together.
    Real values[Work::gather_depth];
    Index targets[Work::gather_depth];
#pragma unroll
    for (int step = 0; step < Work::gather_depth; ++step) {
        const Index item = first + step * Work::gather_threads;
        const Index k = item / width;
        const Index column = item - k * width;
        const Index place = k < work.members.count ? place_in_batch(work, k) : -1;
        targets[step] = place < 0 ? -1 : place * width + column;
        if (place < 0) continue;
        values[step] = mover.problem.transform(mover.candidate(work.members.first + k)[column], column);
    }
#pragma unroll
    for (int step = 0; step < Work::gather_depth; ++step) {
        if (targets[step] >= 0) work.points[targets[step]] = values[step];
    }
}

template <class Mover, class Real>
ROOKERY_FN void accept_values(const Mover& mover, BatchWork<Real> work) {
    const Index k = thread_in_grid();
    const Index place = k < work.members.count ? place_in_batch(work, k) : -1;
    if (place < 0) return;
    const auto value_of = [&](Index objective) {
        const Index at = place * work.value_stride + objective * work.objective_stride;
        return work.values_are_single ? Real(static_cast<const float*>(work.values)[at])
                                      : Real(static_cast<const double*>(work.values)[at]);
    };
    const ConstraintOutput<Real> output = constraint_output(mover, work.members.first + k);
    for (Index m = 0; m < output.objective_count; ++m) output.objectives[m] = value_of(m);
    const Real value = output.objective_count > 0 ? 0 : value_of(0);
    mover.accept(work.members.first + k, {Score<Real>::of(0, mover.problem.sign * value), true});
}

}  // namespace rookery::cuda
