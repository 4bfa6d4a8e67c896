// Launches the kernel in resident.cuh where a swarm fits on the chip.
#pragma once

#include <fmt/format.h>

#include "kernels/algorithms/pso/resident_shape.hpp"
#include "kernels/algorithms/pso/steps.hpp"
#include "kernels/cuda/on_chip.hpp"

namespace rookery::pso {

template <class Real>
class ResidentKernel {
  public:
    /// The CPU needs no such kernel, because a small island stays in its cache anyway.
    static std::optional<ResidentKernel> fit(Backend& /*backend*/, const Move<Real>& /*move*/,
                                             const Constants<Move<Real>>& /*constants*/,
                                             const ObjectiveCode& /*objective*/) {
        return std::nullopt;
    }

    static std::optional<ResidentKernel> fit(cuda::Backend& backend, const Move<Real>& move,
                                             const Constants<Move<Real>>& constants,
                                             const ObjectiveCode& objective) {
        const Form form = objective.traits.form;
        if (!cuda::may_stay_on_chip(move.problem, objective, backend.gpu())) return std::nullopt;
        const auto shape = fit_on_chip(
            {move.problem.layout, pack_size<Real>, sizeof(MemberState<Real>), move.neighbourhood, form},
            backend.gpu());
        if (!shape) return std::nullopt;
        return ResidentKernel(backend, *shape, move.problem.layout.islands, constants);
    }

    /// `move` describes the first of the iterations.
    void operator()(const Move<Real>& move, Index iterations) const {
        kernel_.launch_blocks(blocks_, move, {iterations, progress_.data()});
    }

  private:
    ResidentKernel(cuda::Backend& backend, const ResidentShape& shape, Index islands,
                   const Constants<Move<Real>>& constants)
        : blocks_(islands * shape.blocks),
          progress_(backend,
                    shape.bests_in == BestsIn::device_memory ? blocks_ * ResidentWork::progress_stride : 0),
          kernel_(
              backend,
              {.name = "resident",
               .header = "kernels/algorithms/pso/resident.cuh",
               .function = fmt::format("pso::resident<Objective, {}, {}, {}, {}, {}, {}, pso::BestsIn({})>",
                                       shape.lanes, shape.packs, shape.particles, shape.blocks, shape.reach,
                                       shape.shared_stride, static_cast<int>(shape.bests_in)),
               .threads = shape.threads(),
               .shared_bytes = shape.shared_bytes,
               .cooperative = shape.bests_in == BestsIn::device_memory,
               .cluster_blocks = shape.bests_in == BestsIn::cluster ? static_cast<int>(shape.blocks) : 1},
              constants) {}

    Index blocks_;
    Buffer<Index> progress_;
    cuda::Kernel<Move<Real>, ResidentWork> kernel_;
};

}  // namespace rookery::pso
