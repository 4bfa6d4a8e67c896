// Under `auto` the groups of a mix take turns, an epoch at a time. The next turn goes to the group that has
// had least for its weight, and a group weighs more while it holds or improves the run's best. Work is judged
// from counts alone, so the turns are the same on any hardware.
#pragma once

#include "kernels/islands/archipelago.hpp"
#include "src/solver/progress.hpp"
#include "src/solver/specification.hpp"

namespace rookery {

/// What all ranks know at the end of an epoch.
struct TurnOutcome {
    Score<double> best;  ///< The best that any island holds.
    std::size_t leading_group;
    bool group_has_converged;  ///< The group whose turn it was has nothing left to do.
    Index agreeing_islands;    ///< So many islands hold the run's best, as agrees() judges.
};

class EffortSchedule {
  public:
    /// The specification must have `turns`.
    explicit EffortSchedule(const Specification& specification);

    /// Returns the one group that advances in this epoch, or nothing if they all do.
    std::optional<std::size_t> lone_group() const {
        return rules_.together ? std::nullopt : std::optional(turn());
    }

    /// Returns the group that has found this score, which is the best so far. Gains that are no larger than
    /// rounding errors are not counted.
    std::size_t finder_of(Score<double> best, std::size_t leading_group) const;

    /// Returns whether an island's best is as good as the run's, to about six digits.
    bool agrees(Score<double> score) const;

    /// Charges the epoch that has ended to its group, and chooses the next one. The seeding counts as an
    /// epoch.
    void end_turn(const Progress& progress, const TurnOutcome& outcome);

    /// Returns whether further search looks pointless. That takes as much work again as the best took to
    /// find, if several islands have come to it by themselves and `trusts_agreement`, and ten times as much
    /// otherwise. Where evaluations are dear and `trusts_agreement`, three times as much is enough.
    bool has_settled(bool trusts_agreement) const;

    /// Returns the state as arrays in the host's memory.
    std::vector<StateArray> state();

  private:
    struct GroupState {
        double weighted_work = 0;  ///< Each turn's work is divided by the group's weight at the time.
        Index turns = 0;
        Index idle_turns = 0;  ///< So many of its turns have passed since it improved the run's best.
        Index has_converged = 0;
    };

    struct RunState {
        Index turn = 0;
        Index finder = 0;
        double work = 0;
        Score<double> best = Score<double>::worst();
        /// These describe the last gain that was large enough to put off the end of the run.
        Score<double> mark = Score<double>::worst();
        double work_to_mark = 0;
        Index turns_since_mark = 0;
        Index most_agreeing = 0;
    };

    std::size_t turn() const { return static_cast<std::size_t>(run_.turn); }
    double weight_of(std::size_t group) const;
    std::size_t next_group() const;
    double rounding() const;
    Index turns_in_epoch() const;
    bool is_dear() const { return specification_.problem.has_batch_objective(); }

    const Specification& specification_;
    TurnRules rules_;
    std::vector<GroupState> groups_;
    RunState run_;
};

}  // namespace rookery
