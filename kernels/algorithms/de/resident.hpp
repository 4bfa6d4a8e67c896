// Launches the kernel in resident.cuh where an island fits on the chip.
#pragma once

#include <fmt/format.h>

#include <optional>

#include "kernels/algorithms/de/trial.hpp"
#include "kernels/cuda/on_chip.hpp"

namespace rookery::de {

template <class Real>
class ResidentKernel {
  public:
    /// The CPU needs no such kernel, because a small island stays in its cache anyway.
    static std::optional<ResidentKernel> fit(Backend& /*backend*/, const Trial<Real>& /*trial*/,
                                             const Constants<Trial<Real>>& /*constants*/,
                                             const ObjectiveCode& /*objective*/) {
        return std::nullopt;
    }

    static std::optional<ResidentKernel> fit(cuda::Backend& backend, const Trial<Real>& trial,
                                             const Constants<Trial<Real>>& constants,
                                             const ObjectiveCode& objective) {
        const Form form = objective.traits.form;
        const Layout& layout = trial.problem.layout;
        if (!cuda::may_stay_on_chip(trial.problem, objective, backend.gpu())) return std::nullopt;
        const Index row_packs = layout.stride / pack_size<Real>;
        // Every lane repeats its member's draws, and would also repeat a whole objective, so a member gets
        // few lanes.
        const Index lanes =
            form == Form::term
                ? least<Index>(cuda::warp_size, power_of_two_above(divide_up(row_packs, packs_per_lane)))
                : 1;
        const Index packs = divide_up(row_packs, lanes);
        const Index shared_packs = cuda::packs_without_conflicts(lanes, packs);
        const cuda::KernelSpec spec{.name = "resident",
                                    .header = "kernels/algorithms/de/resident.cuh",
                                    .function = fmt::format("de::resident<Objective, {}, {}, {}>", lanes,
                                                            packs, shared_packs * pack_size<Real>),
                                    .threads = static_cast<int>(round_up(
                                        least(layout.population * lanes, most_threads), cuda::warp_size)),
                                    .shared_bytes = shared_bytes(trial, shared_packs),
                                    .is_slow_to_compile = form != Form::term};
        if (layout.population * lanes > most_threads ||
            spec.shared_bytes > backend.gpu().shared_bytes_per_block) {
            return std::nullopt;
        }
        return ResidentKernel({backend, spec, constants});
    }

    /// `trial` describes the first of the generations.
    void operator()(const Trial<Real>& trial, Index generations) const {
        kernel_.launch_blocks(trial.problem.layout.islands, trial, generations);
    }

  private:
    static constexpr Index packs_per_lane = 4;
    static constexpr Index most_threads = 512;

    explicit ResidentKernel(cuda::Kernel<Trial<Real>, Index> kernel) : kernel_(kernel) {}

    static Index shared_bytes(const Trial<Real>& trial, Index row_packs) {
        return 2 * trial.problem.layout.population *
                   (Index{sizeof(MemberState<Real>)} + row_packs * pack_bytes) +
               trial.memory.entries * Index{sizeof(ControlParameters<Real>)} + Index{sizeof(Index)} +
               trial.memory.sample_size * Index{sizeof(Success<Real>)};
    }

    cuda::Kernel<Trial<Real>, Index> kernel_;
};

}  // namespace rookery::de
