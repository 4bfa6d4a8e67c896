// Helpers for resident kernels, which keep an island on the chip for many iterations.
#pragma once

#include "kernels/cuda/kernel.hpp"
#include "kernels/cuda/work.hpp"
#include "kernels/objective/problem_view.hpp"
#include "kernels/problem/outlining.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::cuda {

/// Each multiprocessor issues instructions for so many warps at once.
inline constexpr Index warp_schedulers = 4;

/// Returns how many threads a GPU runs at about the same time. A user's objective may be slow, so one launch
/// gives it no more threads than this. The launch then lasts only as long as a few evaluations.
inline Index wave_of_threads(const Gpu& gpu) { return Index{2048} * gpu.multiprocessors; }

/// Returns whether one group of lanes can score a row, and one launch can take all the islands. A long
/// file takes so long to run that saving launches would gain nothing, and such a kernel is slow to compile.
template <class Real>
bool may_stay_on_chip(const ProblemView<Real>& problem, const ObjectiveCode& objective, const Gpu& gpu) {
    const Form form = objective.traits.form;
    if (form == Form::gpu_batch || is_long(objective.source.text) || gpu.warp_size != warp_size) return false;
    return problem.layout.dimensions <= tile_size && problem.chunks() == 0 && !problem.slicing.sliced &&
           (form == Form::term || problem.layout.members() <= wave_of_threads(gpu));
}

/// Returns the length of a row in shared memory, in packs. Eight lanes access that memory at once. If the
/// length is an odd multiple of a group's width, their rows fall in different banks.
constexpr Index packs_without_conflicts(Index lanes, Index packs) {
    return lanes * (lanes < 8 ? packs | 1 : packs);
}

}  // namespace rookery::cuda
