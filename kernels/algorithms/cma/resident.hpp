// Launches the kernel in resident.cuh where an island of the usual size fits on the chip.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "kernels/algorithms/cma/steps.hpp"
#include "kernels/cuda/on_chip.hpp"

namespace rookery::cma {

template <class Real>
class ResidentKernel {
    using Mover = ScoreSamples<Real>;

  public:
    /// The CPU needs no such kernel, because a small island stays in its cache anyway.
    static std::optional<ResidentKernel> fit(Backend& /*backend*/, const Mover& /*mover*/,
                                             const Constants<Mover>& /*constants*/,
                                             const ObjectiveCode& /*objective*/) {
        return std::nullopt;
    }

    static std::optional<ResidentKernel> fit(cuda::Backend& backend, const Mover& mover,
                                             const Constants<Mover>& constants,
                                             const ObjectiveCode& objective) {
        const Form form = objective.traits.form;
        const Layout& layout = mover.problem.layout;
        const cuda::Gpu& gpu = backend.gpu();
        IslandSizes shape = mover.arrays.shape;
        shape.capacity = round_up(layout.population, 4);
        if (!cuda::may_stay_on_chip(mover.problem, objective, gpu) || shape.capacity > most_capacity ||
            shared_bytes(shape) > gpu.shared_bytes_per_block) {
            return std::nullopt;
        }
        // All the islands should fit on the GPU at once. Any room that is left lets their restarts grow.
        const Index neighbours = least(divide_up(layout.islands, gpu.multiprocessors), most_neighbours);
        const Index room = gpu.shared_bytes_per_block / neighbours - reserved_bytes;
        for (IslandSizes larger = shape;
             larger.capacity <= least(most_capacity, mover.arrays.shape.capacity) &&
             shared_bytes(larger) <= room;
             larger.capacity += 4) {
            shape = larger;
        }
        const Index row_packs = layout.stride / pack_size<Real>;
        const Index lanes = form == Form::term
                                ? least<Index>(cuda::warp_size, power_of_two_above(divide_up(row_packs, 4)))
                                : 1;
        const cuda::KernelSpec spec{.name = "resident",
                                    .header = "kernels/algorithms/cma/resident.cuh",
                                    .function = fmt::format("cma::resident<Objective, {}, {}, {}>", lanes,
                                                            divide_up(row_packs, lanes), shape.capacity),
                                    .threads = neighbours == 1 ? 256 : 128,
                                    .shared_bytes = shared_bytes(shape),
                                    .resident_blocks = static_cast<int>(neighbours),
                                    .is_slow_to_compile = true};
        return ResidentKernel({backend, spec, constants}, shape.capacity, gpu.multiprocessors);
    }

    /// If one island is too large, the stages must be launched anyway, and a few small islands add little to
    /// them.
    bool pays_for(const LaunchScope& scope) const {
        return scope.most_size <= capacity_ || scope.islands.count > multiprocessors_;
    }

    void operator()(const Mover& mover) const { kernel_.launch_blocks(mover.scope.islands.count, mover, 0); }

  private:
    /// A block's few warps rank one sample each at a time, so a larger island is better spread over the GPU.
    static constexpr Index most_capacity = 128;
    /// The most blocks on one multiprocessor. More would leave a thread fewer than 128 registers.
    static constexpr Index most_neighbours = 4;
    /// The shared memory that CUDA keeps for each block.
    static constexpr Index reserved_bytes = 1024;

    ResidentKernel(cuda::Kernel<Mover, Index> kernel, Index capacity, Index multiprocessors)
        : kernel_(kernel), capacity_(capacity), multiprocessors_(multiprocessors) {}

    static Index shared_bytes(const IslandSizes& shape) {
        return Index{sizeof(RunState<Real>)} + shape.work_bytes<Real>() +
               (Index(Saved::count) + shape.matrix_rows()) * shape.pitch * Index{sizeof(Real)};
    }

    cuda::Kernel<Mover, Index> kernel_;
    Index capacity_;
    Index multiprocessors_;
};

}  // namespace rookery::cma
