// The one loop that every algorithm runs in. Every call is collective.
#pragma once

#include "kernels/system/stopwatch.hpp"
#include "src/problems/host/evaluation_pool.hpp"
#include "src/solver/launch_sizer.hpp"
#include "src/solver/migrant_exchange.hpp"
#include "src/solver/state_copy.hpp"
#include "src/solver/stopping.hpp"

namespace rookery {

class EpochLoop {
  public:
    /// The best of the run so far.
    struct Best {
        Score<double> score;
        Index parcel;                       ///< Holds its position on every rank, unless `position` does.
        std::vector<double> position = {};  ///< This rank's coordinates of a point that no island holds.
    };

    /// `job` has run since this start began. There is a dealer only for a host objective.
    EpochLoop(const Config& config, const RunContext& context, const RankResources& resources,
              EvaluationPool* dealer, const Stopwatch& job);
    EpochLoop(const EpochLoop&) = delete;
    EpochLoop& operator=(const EpochLoop&) = delete;

    /// Seeds the islands: iteration 0.
    void begin();

    /// Takes the place of begin() once the islands hold a saved state.
    void resume(Progress progress);

    /// Counts the seconds of earlier starts that saved no state. It comes before begin().
    void add_earlier_seconds(double seconds) { progress_.seconds = earlier_seconds_ = seconds; }

    /// Offers a point from an iteration that was cut short. It counts toward the result, but not toward the
    /// run's course. position() is called only if it is the best so far.
    void offer(Score<double> score, const std::function<std::vector<double>()>& position);

    /// Runs until there is a reason to stop, which it returns, or until the job is `pause_at` seconds old, or
    /// until `pause_iteration`. It makes headway before it pauses.
    std::optional<std::string_view> run(double pause_at,
                                        Index pause_iteration = std::numeric_limits<Index>::max());

    /// Counts gains since the last epoch's end too, and changes nothing that the run's course depends on.
    Best best();

    const Progress& progress() const { return progress_; }
    Progress progress_without_history() const;
    std::span<const IslandReport> island_reports() const { return reports_; }
    double job_seconds() const { return stop_inputs_.job_seconds; }

    /// False if the run stopped before the first populations were scored.
    bool has_state() const { return is_seeded_; }

    /// Whether that left some of the user's starts unscored.
    bool missed_starts() const { return missed_starts_; }

    /// Whether an iteration was cut short, or the seeding was, and no iteration has ended in this start.
    bool made_no_headway() const { return cut_ && !has_advanced_; }

    /// What an iteration that was cut short has spent. progress() leaves it out.
    Index unfinished_evaluations() const { return dealer_ != nullptr ? dealer_->log().table().rows : 0; }
    Index unfinished_failures() const { return dealer_ != nullptr ? dealer_->log().failures() : 0; }

    /// The evaluations of whole points, without the worth of the terms that were computed apart.
    Index full_evaluations() const;

    /// This rank's.
    double compute_seconds() const { return compute_seconds_; }
    double communication_seconds() const { return communication_seconds_; }

  private:
    /// What each rank tells the others after a launch.
    struct RankStatus {
        Ranked<double> leader;
        Index evaluations;
        Index partial_evaluations;
        Index terms;
        Index next_evaluations;
        Index stale_islands;
        double launch_seconds;
        double unreported_seconds;
        double job_seconds;
        bool converged;
        bool signalled;
    };

    Index in_batches(Range islands, const std::function<void(std::span<const Byte>)>& work);
    void score_remaining_starts(Index first_island);
    bool may_undo() const;
    void undo(const StateCopy& state, Progress before);
    void skip_scoring_when(const std::function<bool()>& is_due);
    bool stop_skipping();
    void watch_objective() const;
    bool must_stop() const;
    bool is_late() const;
    bool is_past_job(double job_seconds) const;
    void launch(Index most_iterations);
    void restart_stale_islands();
    bool is_stale(std::size_t island) const;
    RankStatus own_news(bool closes_epoch);
    double confer(bool closes_epoch);
    void close_epoch();
    void watch_batch(const BatchProgress& tally);
    void show_progress(double seconds, const std::string& detail = "") const;

    const Config& config_;
    const RunContext& context_;
    const RankResources& resources_;
    EvaluationPool* dealer_;
    const Stopwatch& job_;
    std::string user_code_;  ///< The file or library that is scored in this process, if there is one.
    Index most_bytes_;       ///< That any rank holds.
    MigrantExchange exchange_;
    Progress progress_;
    StopInputs stop_inputs_;
    LaunchSizer sizer_;
    std::span<const IslandReport> reports_;
    Ranked<double> leader_{Score<double>::worst(), 0};  ///< Its index is an island's global number.
    Stopwatch phase_;
    double compute_seconds_ = 0;
    double communication_seconds_ = 0;
    double earlier_seconds_ = 0;  ///< Of solving, before this start.
    double reported_seconds_ = 0;
    double slice_seconds_ = 0;
    ArchipelagoStatus reported_{};
    Index reported_failures_ = 0;
    Best unfinished_best_{Score<double>::worst(), 0};
    std::atomic<bool> skipped_ = false;  ///< Whether this rank has left a candidate unscored.
    bool is_seeded_ = false;
    bool has_advanced_ = false;
    bool missed_starts_ = false;
    bool cut_ = false;
    bool job_is_over_ = false;  ///< By any rank's clock.
    bool told_of_pace_ = false;
    bool has_heard_ = false;  ///< An answer, or else the user has been warned of the silence.
    Index points_done_ = 0;
};

}  // namespace rookery
