// The best of a run with several objectives is a front, and its score is the front's hypervolume. So the
// history, the stopping rules and the studies read it as they read any maximised value.
#pragma once

#include "src/solver/front_settling.hpp"
#include "src/solver/incumbent.hpp"

namespace rookery {

class FrontIncumbent final : public Incumbent {
  public:
    /// Throws InputError if the front cannot fit in the host's memory.
    FrontIncumbent(const LoopContext& context, const Progress& progress);

    /// Merges the islands' members into the front. It keeps its own positions, and so returns false.
    bool takes(Score<double> leader, Index iteration) override;

    /// Thinning may lower the hypervolume a little, so this may be worse than the record.
    Score<double> epoch_score() const override { return score_; }

    /// A front with less hypervolume may still hold points that this one lacks.
    bool may_gain_from(Score<double> /*saved*/, const Ranked<double>& /*leader*/) const override {
        return true;
    }

    /// Takes the front that an earlier start saved. It joins the result only until another iteration is
    /// complete. The run has then scored its points again, and must equal one that was never stopped.
    void offer_unfinished(BestPoint saved) override;

    void keep_unfinished(const Ranked<double>& leader) override;
    Score<double> best_score(const Ranked<double>& /*leader*/) const override { return score_; }
    BestPoint best(const Ranked<double>& leader) const override;
    bool has_settled(Index iteration) const override { return settling_.has_settled(iteration); }
    std::vector<StateArray> state() override;

  private:
    FrontPoints kept() const { return {score_.violation, values_.get(), positions_.get(), reference_.get()}; }

    const LoopContext& context_;
    const Progress& progress_;
    Index size_;

    /// These describe the front at the last epoch's end.
    Score<double> score_ = Score<double>::worst();
    SavedRows values_;
    SavedRows positions_;
    SavedRows reference_;

    FrontSettling settling_;
    std::optional<FrontPoints> cut_short_;  ///< It includes the points of an iteration that was undone.
    std::optional<FrontPoints> saved_;
    Index saved_iteration_ = 0;
};

}  // namespace rookery
