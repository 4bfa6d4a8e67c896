// Scores the first populations. Nothing is known yet of the objective's cost, so the islands are taken a few
// at a time, and a run that must stop meanwhile still scores the user's starts.
#pragma once

#include "src/solver/run_status.hpp"

namespace rookery {

struct SeedingOutcome {
    bool was_cut_short = false;  ///< The islands can then report their bests, but cannot advance.
    bool missed_starts = false;  ///< Some of the user's starts were left unscored.
};

/// This call is collective, and returns the same on every rank. report() gives what the observer is told.
SeedingOutcome seed_islands(const LoopContext& context, const RunStatus& status,
                            const std::function<ProgressReport()>& report);

}  // namespace rookery
