// The GPU's launches around a mover (see backend/mover.hpp).
#pragma once

#include <fmt/format.h>

#include <optional>

#include "kernels/cuda/batch_scoring.hpp"
#include "kernels/cuda/on_chip.hpp"
#include "kernels/problem/wrapping.hpp"

namespace rookery::cuda {

template <class Mover>
class Backend::Evaluator {
    static_assert(MoverStep<Mover>);
    using Real = typename Mover::Real;
    using Pass = Kernel<Mover, SweepWork<Real>>;

  public:
    Evaluator(Backend& backend, const Constants<Mover>& constants, const ProblemView<Real>& problem,
              const ObjectiveCode& objective)
        : backend_(backend),
          warp_size_(backend.gpu().warp_size),
          most_members_(problem.layout.members()),
          tiles_(problem.layout.tiles()),
          packs_(divide_up(least(problem.layout.width, tile_size), pack_size<Real>)),
          lanes_(least<Index>(warp_size_, power_of_two_above(divide_up(packs_, packs_per_lane)))),
          block_per_member_(!objective.team_formula.empty() ||
                            (objective.traits.form == Form::term && tiles_ > most_tiles_for_a_thread)),
          partials_(backend, tiles_ > 1 || problem.slicing.sliced || objective.traits.form != Form::term
                                 ? problem.layout.members() * tiles_
                                 : 0),
          chunk_sums_(backend, problem.layout.members() * problem.chunks()),
          members_at_once_(objective.traits.form == Form::term
                               ? problem.layout.members()
                               : divide_up(wave_of_threads(backend.gpu()),
                                           greatest<Index>(problem.chunks() * warp_size_, 1))),
          sweep_(backend, sweep_spec(), constants) {
        backend.declare_objective(wrap_objective(objective, type_name<Real>()));
        if (objective.on_gpu != nullptr) {
            batch_scoring_.emplace(backend, constants, most_members_, *objective.on_gpu);
            return;
        }
        if (problem.chunks() > 0) {
            sum_parts_.emplace(backend,
                               KernelSpec{"sum_parts", header, "cuda::sum_parts<Objective>", sweep_threads},
                               constants);
        }
        if (partials_.size() > 0) score_rows_.emplace(backend, score_rows_spec(objective), constants);
        if (problem.slicing.reach > 0)
            write_edges_.emplace(backend, KernelSpec{"write_edges", header, "cuda::write_edges", warp_size},
                                 constants);
        if (problem.slicing.sliced) {
            score_slices_.emplace(
                backend, KernelSpec{"score_slices", header, "cuda::score_slices<Objective>", warp_size},
                constants);
        }
    }

    /// Moves, scores and accepts each of the members.
    void operator()(const Mover& mover, Range members) const {
        ROOKERY_ASSERT(backend_.has_committed() && members.end() <= most_members_);
        // Every other sweep runs backwards, and so starts on the rows that the last one left in the cache.
        // At 100,000 x 50 on an H100 that saves a fifth of the time.
        SweepWork<Real> work{members, partials_.data(), chunk_sums_.data(),
                             mover.random_key.iteration % 2 == 1};
        sweep_.launch_threads(members.count * tiles_ * lanes_, mover, work);
        if (batch_scoring_) return (*batch_scoring_)(mover, members, partials_.data());
        if (write_edges_) {
            write_edges_->launch_threads(members.count, mover, work);
            exchange_edges(backend_.slice_collectives(), mover.problem);
        }
        for (Index first = members.first; score_rows_ && first < members.end(); first += members_at_once_) {
            const Index count = least(members_at_once_, members.end() - first);
            work.members = {first, count};
            work.spacing = spacing_for(count);
            if (sum_parts_)
                sum_parts_->launch_threads(count * mover.problem.chunks() * warp_size_, mover, work);
            block_per_member_ ? score_rows_->launch_blocks(count, mover, work)
                              : score_rows_->launch_threads(count * work.spacing, mover, work);
        }
        if (score_slices_) {
            exchange_subtrees(backend_.slice_collectives(), mover.problem);
            work.members = members;
            score_slices_->launch_threads(members.count, mover, work);
        }
    }

  private:
    static constexpr const char* header = "kernels/cuda/device/sweep.cuh";
    /// Each lane takes this many packs of a short row. At 100,000 x 50 on an H100, 1 is 3 % slower and 4 is
    /// 80 % slower.
    static constexpr Index packs_per_lane = 2;
    /// This is as fast as 256 threads in single precision, and 7 % faster in double, where more blocks fit.
    static constexpr int sweep_threads = 128;
    static constexpr Index most_tiles_for_a_thread = 4;

    /// The threads of a warp wait for each other wherever their loops or branches differ, as a simulation's
    /// do. So a few members are spread over up to two warps for each scheduler. On an H100 that saves 7 to
    /// 20 % of a fit of differential equations, and costs a search on bbob 2 %.
    int spacing_for(Index members) const {
        const Index threads = 2 * warp_schedulers * backend_.gpu().multiprocessors * warp_size_;
        int spacing = 1;
        while (spacing < warp_size_ && 2 * spacing * members <= threads) spacing *= 2;
        return spacing;
    }

    KernelSpec sweep_spec() const {
        return {"sweep", header,
                fmt::format("cuda::sweep<Objective, {}, {}>", lanes_, divide_up(packs_, lanes_)),
                sweep_threads};
    }

    KernelSpec score_rows_spec(const ObjectiveCode& objective) const {
        if (!objective.team_formula.empty()) {
            return {"score_rows", header,
                    fmt::format("cuda::score_by_warps<Objective, {}<{}>>", objective.team_formula,
                                type_name<Real>()),
                    warp_size_};
        }
        if (!block_per_member_) {
            return {.name = "score_rows",
                    .header = header,
                    .function = "cuda::score_rows<Objective, SingleThread>",
                    .threads = 2 * warp_size,
                    .is_slow_to_compile = is_long(objective.source.text)};
        }
        const auto threads = static_cast<int>(least<Index>(round_up(tiles_ / 2, warp_size), 512));
        return {"score_rows", header, "cuda::score_rows<Objective, cuda::WholeBlock>", threads};
    }

    Backend& backend_;
    int warp_size_;
    Index most_members_;  ///< The buffers are sized for so many candidates.
    Index tiles_;
    Index packs_;  ///< The number of packs in the fullest tile.
    Index lanes_;
    bool block_per_member_;
    Buffer<Partial<Real>> partials_;
    Buffer<Real> chunk_sums_;
    Index members_at_once_;
    Pass sweep_;
    std::optional<Pass> sum_parts_;
    std::optional<Pass> score_rows_;
    std::optional<Pass> write_edges_;
    std::optional<Pass> score_slices_;
    std::optional<BatchScoring<Mover>> batch_scoring_;
};

}  // namespace rookery::cuda
