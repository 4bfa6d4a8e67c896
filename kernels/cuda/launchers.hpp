// The GPU's counterparts of cpu/launchers.hpp.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/cuda/on_chip.hpp"
#include "kernels/derivative/request.hpp"
#include "kernels/problem/wrapping.hpp"

namespace rookery::cuda {

inline constexpr const char* launchers_header = "kernels/cuda/device/launchers.cuh";

template <class Step>
class Backend::Each {
    static_assert(ItemStep<Step>);

  public:
    Each(Backend& backend, const Constants<Step>& constants)
        : kernel_(backend, {"each", launchers_header, "cuda::each", 256}, constants) {}

    void operator()(const Step& step, Range items) const { kernel_.launch_threads(items.count, step, items); }

  private:
    Kernel<Step, Range> kernel_;
};

/// An Evaluator must also be declared, because it supplies the objective's source. The sizes become the first
/// template arguments of the step's call operator.
template <class Step>
class Backend::EachScoring {
    static_assert(ScoringStep<Step>);

  public:
    EachScoring(Backend& backend, const Constants<Step>& constants, const ObjectiveCode& objective,
                const std::vector<int>& sizes = {})
        : items_at_once_(wave_of_threads(backend.gpu()) *
                         (objective.traits.form == Form::term ? waves_of_terms : 1)),
          kernel_(backend,
                  {"each_scoring", launchers_header,
                   fmt::format("cuda::each_scoring<Objective{}{}>", sizes.empty() ? "" : ", ",
                               fmt::join(sizes, ", ")),
                   2 * warp_size},
                  constants) {}

    void operator()(const Step& step, Range items) const {
        for (Index first = items.first; first < items.end(); first += items_at_once_) {
            const Range some{first, least(items_at_once_, items.end() - first)};
            kernel_.launch_threads(some.count, step, some);
        }
    }

  private:
    static constexpr Index waves_of_terms = 64;

    Index items_at_once_;
    Kernel<Step, Range> kernel_;
};

template <class Step>
class Backend::Teams {
    static_assert(TeamStep<Step>);

  public:
    Teams(Backend& backend, const Constants<Step>& constants, TeamNeeds needs)
        : team_size_(backend.gpu().warp_size),
          kernel_(backend,
                  {.name = "teams",
                   .header = launchers_header,
                   .function = fmt::format("cuda::teams<{}>", needs.scratch_bytes),
                   // A device without warps may still run the threads of a block in step.
                   .threads = needs.waits && team_size_ == 1 ? 1 : teams_in_block * team_size_,
                   .shared_bytes = teams_in_block * needs.scratch_bytes,
                   .resident_blocks =
                       registers_in_multiprocessor / (teams_in_block * warp_size * needs.registers)},
                  constants) {}

    void operator()(const Step& step, Range items) const {
        kernel_.launch_threads(items.count * team_size_, step, items);
    }

  private:
    static constexpr int teams_in_block = 4;
    static constexpr int registers_in_multiprocessor = 1 << 16;

    int team_size_;
    Kernel<Step, Range> kernel_;
};

template <class Step>
class Backend::Search {
    static_assert(SearchStep<Step>);
    using Winner = decltype(std::declval<Step>().sentinel());

  public:
    Search(Backend& backend, const Constants<Step>& constants, Index segments, Index length)
        : length_(length),
          threads_(threads_for(length, backend.gpu())),
          blocks_per_segment_(least(divide_up(length, threads_ * candidates_per_thread),
                                    divide_up(Index{8} * backend.gpu().multiprocessors, segments))),
          of_blocks_(backend, blocks_per_segment_ > 1 ? segments * blocks_per_segment_ : 0),
          finished_blocks_(backend, blocks_per_segment_ > 1 ? segments : 0),
          kernel_(backend, {"search", launchers_header, fmt::format("cuda::search<{}>", threads_), threads_},
                  constants) {}

    void operator()(const Step& step, Range segments) const {
        kernel_.launch_blocks(
            segments.count * blocks_per_segment_, step,
            {segments, length_, blocks_per_segment_, of_blocks_.data(), finished_blocks_.data()});
    }

  private:
    static constexpr Index candidates_per_thread = 4;

    /// One warp compares the winners of a block's warps, so there cannot be more of them than it has lanes.
    static int threads_for(Index length, const Gpu& gpu) {
        const int lanes = gpu.warp_size;
        return length <= lanes * candidates_per_thread ? lanes : least(256, lanes * lanes);
    }

    Index length_;
    int threads_;
    Index blocks_per_segment_;
    Buffer<Winner> of_blocks_;
    Buffer<Word32> finished_blocks_;
    Kernel<Step, SearchWork<Winner>> kernel_;
};

template <class Real>
class Backend::Differentiate {
    using Request = derivative::GradientRequest<Real>;

  public:
    Differentiate(Backend& backend, const Constants<Request>& constants, const Problem& problem)
        : team_size_(backend.gpu().warp_size),
          kernel_(backend,
                  {.name = "gradients",
                   .header = "kernels/cuda/device/gradient.cuh",
                   .function = "cuda::gradients<run::Differentiable>",
                   .threads = 2 * warp_size,
                   .own_objective = wrap_derivatives(problem.objective, type_name<Real>(), problem.dimensions,
                                                     team_size_)},
                  constants) {}

    void operator()(const Request& request, Range points) const {
        const Range items = items_of(points, request.segments);
        kernel_.launch_threads(items.count * team_size_, request, items);
    }

  private:
    int team_size_;
    Kernel<Request, Range> kernel_;
};

class Scan {
  public:
    Scan(Backend& backend, Index length) : length_(length), queue_(backend.declare_scan(length)) {}

    void operator()(Word64* numbers, Range segments) const {
        queue_(numbers + segments.first * length_, segments.count);
    }

  private:
    Index length_;
    Backend::QueueScan queue_;
};

class Sort {
  public:
    Sort(Backend& backend, Index segments, Index length, Index /*wanted*/)
        : length_(length), queue_(backend.declare_sort(segments, length)) {}

    void operator()(SortKey* from, SortKey* to, Range segments) const {
        queue_(from + segments.first * length_, to + segments.first * length_, segments.count);
    }

  private:
    Index length_;
    Backend::QueueSort queue_;
};

}  // namespace rookery::cuda
