// Keeps the accounts of a run. After each launch the ranks tell each other what their islands have done, so
// that all hold the same counts, clocks and leader, and take the same decisions.
#pragma once

#include "src/solver/effort_schedule.hpp"
#include "src/solver/loop_context.hpp"
#include "src/solver/rank_status.hpp"
#include "src/solver/stopping.hpp"

namespace rookery {

class RunStatus {
  public:
    /// Work that is nearly done is worth waiting for, so nothing is cut short until it is this late.
    static constexpr double grace_seconds = 0.25;

    explicit RunStatus(const LoopContext& context);

    /// Waits for the islands, and returns what this rank has to tell. At the end of an epoch it also updates
    /// each island's best.
    RankStatus measure(bool closes_epoch);

    /// Begins to tell the other ranks, in one collective. The last announcement must have been heard.
    void announce(RankStatus own);

    /// Helps an announcement along, if one is under way.
    void poll() {
        if (announcement_) announcement_->poll();
    }

    /// Waits for the announcement, and brings the accounts up to its launch. Returns the seconds of the
    /// slowest rank's launch.
    double hear(bool closes_epoch);

    /// Measures, announces and hears, outside the end of an epoch. It is collective.
    void exchange();

    /// Leaves the time since the last exchange out of the solving time.
    void restart_clock() { clock_.lap(); }

    /// Counts the time since the last exchange as communication.
    void charge_communication() { communication_seconds_ += clock_.lap(); }

    /// Returns the solving time, with the launch that is under way.
    double seconds_now() const { return progress.seconds + clock_.seconds(); }

    /// Returns whether the launch that is under way should be abandoned. Any thread may ask.
    bool must_stop() const;

    /// Returns whether one of this rank's islands is due to start afresh.
    bool is_stale(std::size_t island) const;

    /// Returns whether any island is due to start afresh. Before the ranks are heard, it tells of this
    /// rank's.
    bool has_stale_islands() const {
        return announcement_ ? has_own_stale_islands_ : stop_inputs.restart_evaluations > 0;
    }

    /// Returns the one group that advances in this epoch, or nothing if they all do.
    std::optional<std::size_t> lone_group() const { return schedule ? schedule->lone_group() : std::nullopt; }

    /// Returns the best score that any island holds now. Its index is the island's global number.
    const Ranked<double>& leader() const { return leader_; }

    std::span<const IslandReport> island_reports() const { return reported_.islands; }

    /// Returns the evaluations of whole points, without the terms that were computed apart.
    Index full_evaluations() const;

    /// Both are this rank's own times.
    double compute_seconds() const { return compute_seconds_; }
    double communication_seconds() const { return communication_seconds_; }

    Progress progress;
    StopInputs stop_inputs;
    std::optional<EffortSchedule> schedule;  ///< It is set if the groups take turns.

  private:
    void update_schedule(const RankStatus& all, bool closes_epoch);
    bool is_past_job(double job_seconds) const;

    const LoopContext& context_;
    Ranked<double> leader_{Score<double>::worst(), 0};
    bool has_own_stale_islands_ = false;
    mpi::Summary announced_;
    std::unique_ptr<mpi::Pending> announcement_;
    Stopwatch clock_;
    double compute_seconds_ = 0;
    double communication_seconds_ = 0;

    // These hold running totals as they stood at the last exchange.
    ArchipelagoStatus reported_{};
    Index reported_failures_ = 0;
    double reported_seconds_ = 0;
    double reported_slice_seconds_ = 0;
};

}  // namespace rookery
