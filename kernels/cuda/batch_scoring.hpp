// The launches by which the GPU's evaluator has a GpuObjective score its candidates. Only their number
// leaves the GPU.
#pragma once

#include "kernels/cuda/kernel.hpp"
#include "kernels/cuda/ordering.hpp"
#include "kernels/cuda/work.hpp"
#include "kernels/problem/gpu_objective.hpp"

namespace rookery::cuda {

template <class Mover>
class BatchScoring {
    using Real = typename Mover::Real;
    using Work = BatchWork<Real>;

  public:
    ROOKERY_RARE_FN BatchScoring(Backend& backend, const Constants<Mover>& constants, Index members,
                                 GpuObjective& objective)
        : backend_(backend),
          objective_(objective),
          counts_(backend, members),
          mark_(backend, spec_of("mark_candidates"), constants),
          gather_(backend, spec_of("gather_points"), constants),
          accept_(backend, spec_of("accept_values"), constants) {}

    /// `partials` are those of the sweep that has made the candidates.
    ROOKERY_RARE_FN void operator()(const Mover& mover, Range members, const Partial<Real>* partials) const {
        if (members.count == 0) return;
        Work work{members, partials, counts_.data(), nullptr, nullptr, 0, false};
        mark_.launch_threads(members.count, mover, work);
        queue_scan(work.counts, 1, members.count, backend_.stream());
        Index count = 0;
        backend_.download(Strided::of(work.counts + members.count - 1, 1), &count);
        if (count == 0) return;

        const Index width = mover.problem.layout.width;
        const GpuPoints points{backend_.lent_memory(count * width * Index{sizeof(Real)}),
                               count,
                               width,
                               math::is_single<Real>,
                               backend_.gpu().ordinal,
                               backend_.stream()};
        work.points = reinterpret_cast<Real*>(points.memory.get());
        gather_.launch_threads(divide_up(members.count * width, Work::gather_depth), mover, work);
        backend_.wait();
        const GpuValues values = objective_.score(points);
        work.values = values.first;
        work.value_stride = values.stride;
        work.objective_stride = values.objective_stride;
        work.values_are_single = values.are_single;
        accept_.launch_threads(members.count, mover, work);
    }

  private:
    static KernelSpec spec_of(const std::string& name) {
        return {name, "kernels/cuda/device/batch.cuh", "cuda::" + name, Work::gather_threads};
    }

    Backend& backend_;
    GpuObjective& objective_;
    Buffer<Word64> counts_;
    Kernel<Mover, Work> mark_;
    Kernel<Mover, Work> gather_;
    Kernel<Mover, Work> accept_;
};

}  // namespace rookery::cuda
