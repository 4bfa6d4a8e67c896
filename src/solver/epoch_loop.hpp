// The one loop that every algorithm runs in. Every call is collective.
#pragma once

#include "src/objectives/dealer.hpp"
#include "src/solver/exchange.hpp"
#include "src/solver/launch_sizer.hpp"
#include "src/solver/stopping.hpp"
#include "src/solver/stopwatch.hpp"

namespace rookery {

class EpochLoop {
  public:
    /// The best of the run so far, and the parcel that holds its position on every rank.
    struct Best {
        Score<double> score;
        Index parcel;
    };

    /// `job` has run since this start began. There is a dealer only for a host objective.
    EpochLoop(const Config& config, const Crew& crew, const Engine& engine, Dealer* dealer,
              const Stopwatch& job);
    EpochLoop(const EpochLoop&) = delete;
    EpochLoop& operator=(const EpochLoop&) = delete;

    /// Seeds the islands: iteration 0.
    void begin();

    /// Takes the place of begin() once the islands hold a saved state.
    void resume(Progress progress);

    /// Runs until there is a reason to stop, which it returns, or until the job is `pause_at` seconds old, or
    /// until `pause_iteration`. It makes headway before it pauses.
    std::optional<std::string_view> run(double pause_at,
                                        Index pause_iteration = std::numeric_limits<Index>::max());

    /// Counts gains since the last epoch's end too, and changes nothing that the run's course depends on.
    Best best();

    const Progress& progress() const { return progress_; }
    Progress progress_without_history() const;
    std::span<const IslandReport> island_reports() const { return reports_; }
    double job_seconds() const { return outlook_.job_seconds; }

    /// A host objective's iteration may be too slow to wait for. If it is cut short, its scores count toward
    /// the result, but the islands are then off the run's course.
    bool may_be_cut() const { return dealer_ != nullptr; }

    /// Any objective's seeding may be cut short too, since that loses nothing.
    bool was_cut() const { return cut_ || (may_be_cut() && dealer_->was_cut()); }

    /// The evaluations of whole points, without the worth of the terms that were computed apart.
    Index full_evaluations() const;

    /// This rank's.
    double compute_seconds() const { return compute_seconds_; }
    double communication_seconds() const { return communication_seconds_; }

  private:
    /// What each rank tells the others after a launch.
    struct News {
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
        bool cut;
    };

    bool is_late() const;
    bool is_past_job(double job_seconds) const;
    void launch(Index most_iterations);
    void restart_stale_islands();
    bool is_stale(std::size_t island) const;
    News own_news(bool closes_epoch);
    double confer(bool closes_epoch);
    void close_epoch();
    bool watch_batch(const Dealer::Tally& tally);
    void show_progress(double seconds, const std::string& detail = "") const;

    const Config& config_;
    const Crew& crew_;
    const Engine& engine_;
    Dealer* dealer_;
    const Stopwatch& job_;
    Exchange exchange_;
    Progress progress_;
    Outlook outlook_;
    LaunchSizer sizer_;
    std::span<const IslandReport> reports_;
    Ranked<double> leader_{Score<double>::worst(), 0};  ///< Its index is an island's global number.
    Stopwatch phase_;
    double compute_seconds_ = 0;
    double communication_seconds_ = 0;
    double earlier_seconds_ = 0;  ///< Of solving, before this start.
    double reported_seconds_ = 0;
    double slice_seconds_ = 0;
    Survey reported_{};
    Index reported_failures_ = 0;
    bool cut_ = false;
    bool job_is_over_ = false;  ///< By any rank's clock.
    bool told_of_pace_ = false;
    bool told_of_silence_ = false;
};

}  // namespace rookery
