// Deals a host objective's points over all threads and ranks. Every rank holds the same islands, so each
// knows the points already, and only the answers travel.
#pragma once

#include <functional>

#include "mpi/ranks.hpp"
#include "src/objectives/point_scorer.hpp"

namespace rookery {

class Dealer final : public cpu::HostObjective {
  public:
    /// How a batch is getting on, over all ranks.
    struct Tally {
        Index done;
        Index points;
        double seconds;
    };

    /// Called on every rank many times a second while a batch is out. If any returns true, the batch is cut
    /// short.
    using Watcher = std::function<bool(const Tally&)>;

    Dealer(const HostRules& rules, const Problem& problem, mpi::Ranks ranks, int threads);

    void watch(Watcher watcher) { watcher_ = std::move(watcher); }

    /// Collective. Throws if the first batch brings no answer at all.
    std::vector<Outcome<double>> score(const std::vector<double>& points) override;

    /// For a run that goes on, whose first batch is long past.
    void assume_it_has_answered() { ever_answered_ = true; }

    /// Whether a batch has been cut short. No later one is begun.
    bool was_cut() const { return cut_; }

    /// Points that crashed, timed out or were answered with something else than numbers, on all ranks.
    Index failures() const { return failures_; }

    /// The cause of one of the failures. Collective.
    std::string trouble() const;

  private:
    void score_own(const std::vector<double>& points, std::span<Answer> answers, Index all_points);

    mpi::Ranks ranks_;
    std::size_t dimensions_;
    std::vector<std::unique_ptr<PointScorer>> scorers_;
    Watcher watcher_;
    std::atomic<std::size_t> points_at_once_ = 1;
    bool cut_ = false;
    bool ever_answered_ = false;
    Index failures_ = 0;
};

}  // namespace rookery
