#pragma once

#include <atomic>

#include "kernels/system/stopwatch.hpp"
#include "src/solver/observer.hpp"
#include "src/solver/rank_resources.hpp"

namespace rookery {

/// What the parts of the epoch loop work with. The Solver owns or outlives all of it.
struct LoopContext {
    const Specification& specification;
    const mpi::Communicator& ranks;
    const RankResources& resources;
    Observer& observer;
    Stopwatch job_clock;  ///< It has run since this start of the run began, before its set-up.
    std::atomic<bool> cancelled = false;

    bool is_cancelled() const { return cancelled || observer.wants_to_stop(); }

    /// Returns null for a compiled objective.
    BatchObjective* batch_objective() const { return specification.problem.objective.batch.get(); }
};

}  // namespace rookery
