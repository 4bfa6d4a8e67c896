// What the algorithms' resident kernels have in common.
#pragma once

#include "kernels/cuda/kernel.hpp"
#include "kernels/cuda/work.hpp"
#include "kernels/objective/problem_view.hpp"
#include "kernels/objective/traits.hpp"

namespace rookery::cuda {

/// Threads that a GPU runs at about the same time. A user's objective may be slow, so it is launched on no
/// more than this at once, and a launch then takes little longer than a few evaluations do.
inline Index wave_of_threads(const Gpu& gpu) { return Index{2048} * gpu.multiprocessors; }

/// Whether one group of lanes can score a row, and one launch take all the islands.
template <class Real>
bool may_stay_on_chip(const ProblemView<Real>& problem, Form form, const Gpu& gpu) {
    return problem.layout.dimensions <= tile_size && problem.chunks() == 0 && !problem.slicing.sliced &&
           (form == Form::term || problem.layout.members() <= wave_of_threads(gpu));
}

/// The length of a row in shared memory. Eight lanes reach it at once, and an odd multiple of a group's width
/// puts their rows in different banks.
constexpr Index packs_without_conflicts(Index lanes, Index packs) {
    return lanes * (lanes < 8 ? packs | 1 : packs);
}

}  // namespace rookery::cuda
