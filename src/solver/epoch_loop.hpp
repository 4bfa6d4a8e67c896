// The one loop that every algorithm runs in. It decides what the islands do next: advance, migrate or start
// afresh. Every call that is not const is collective.
#pragma once

#include "src/solver/epoch_migration.hpp"
#include "src/solver/history.hpp"
#include "src/solver/launch_sizer.hpp"
#include "src/solver/recent_epochs.hpp"
#include "src/solver/seeding.hpp"
#include "src/solver/state_copy.hpp"

namespace rookery {

class EpochLoop {
  public:
    /// No rank's islands take more memory than `most_bytes`.
    EpochLoop(const LoopContext& context, Index most_bytes);

    /// Seeds the islands, which is iteration 0.
    void seed();

    /// Waits for all that is on the way, and brings `status` up to date with the islands. That never changes
    /// the run's course. It takes the place of seed() after a state is restored.
    void refresh();

    /// Makes one launch of at least one iteration and at most `limit`. It never crosses the end of an
    /// epoch. There must be no reason to stop. With a lag, `status` may then lack this launch's counts.
    void launch(Index limit);

    std::optional<std::string_view> stop_reason() const;
    ProgressReport report() const;

    /// Returns the history's rows, and one for this iteration if it lies within an epoch.
    std::vector<History::Row> history_until_now(Score<double> best) const;

    const SeedingOutcome& seeding() const { return seeding_; }

    /// Returns whether all the work of this start is lost to the next, since it was cut short before any
    /// iteration had ended. A batch objective keeps its answers, and so always makes headway.
    bool made_no_headway() const {
        return status.stop_inputs.was_cut_short && !has_advanced_ && context_.batch_objective() == nullptr;
    }

    RunStatus status;
    std::unique_ptr<Incumbent> incumbent;
    History history;
    RecentEpochs recent_epochs;
    std::unique_ptr<EpochMigration> migration;

  private:
    struct Launch {
        Index last_iteration;
        Index iterations;
        bool closes_epoch;
    };

    /// Returns false if the iterations were cut short, and have been undone.
    bool advance(Index iterations);

    void move_islands(Range iterations);
    Index wanted_iterations() const;
    bool may_undo(Index iterations) const;
    void undo(const StateCopy& state, Progress before);
    void restart_stale_islands();
    void note_pace(double iteration_seconds);

    /// Returns the time that so many evaluations have taken on average.
    double mean_seconds(Index evaluations) const;

    /// Does the same where the last iteration says little of the next, and returns 0 elsewhere.
    double uneven_seconds(Index evaluations) const;

    /// Tells the other ranks of the launch that has just been made, after hearing of the one before.
    void announce();

    /// Waits to hear of the launch that was announced last, unless that has been done.
    void hear();

    bool may_run_ahead() const;
    void close_epoch(Index iteration);

    const LoopContext& context_;
    Index most_bytes_;
    LaunchSizer sizer_;
    SeedingOutcome seeding_;
    std::optional<Launch> unheard_;
    bool has_advanced_ = false;
    bool knows_pace_ = false;
};

}  // namespace rookery
