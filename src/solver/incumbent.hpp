// The best point of a run. Islands lose their bests when they start afresh, so it is kept apart from them.
#pragma once

#include "rookery/types.hpp"
#include "src/solver/loop_context.hpp"
#include "src/solver/migrant_exchange.hpp"
#include "src/solver/progress.hpp"

namespace rookery {

struct BestPoint {
    Score<double> score = Score<double>::worst();
    Index row = 0;                      ///< This row of the migrant buffer holds its position on every rank.
    std::vector<double> position = {};  ///< If this is not empty, it holds this rank's coordinates instead.
    std::optional<Front> front = {};    ///< With several objectives, the score is this one's.
};

/// Every call is collective. A `leader` argument is the leading island's best score and its number.
class Incumbent {
  public:
    explicit Incumbent(const RankResources& resources) : resources_(resources), exchange_(resources) {}
    virtual ~Incumbent() = default;

    /// Offers the leader's score at an epoch's end, and returns whether its position is to be kept. The first
    /// leader is taken even if it has no finite score, so that there always is a position.
    virtual bool takes(Score<double> score, Index iteration) {
        return record.offer(score, iteration) || iteration == 0;
    }

    /// Returns the score that the history records for the epoch that has just ended.
    virtual Score<double> epoch_score() const { return record.best; }

    /// Returns whether a saved best with this score is worth reading and offering. It is not collective.
    virtual bool may_gain_from(Score<double> saved, const Ranked<double>& leader) const {
        return better(saved, best_score(leader));
    }

    /// Offers a point from an iteration that was cut short. It counts toward the result, but not toward the
    /// run's course, which must not depend on where the run was stopped.
    virtual void offer_unfinished(BestPoint point);

    /// Does the same for the best that the islands hold now, before they are put back.
    virtual void keep_unfinished(const Ranked<double>& leader);

    /// Returns the best score so far, which includes the gains since the last epoch's end.
    virtual Score<double> best_score(const Ranked<double>& leader) const;

    /// Returns the point with that score. It changes nothing that the run's course depends on.
    virtual BestPoint best(const Ranked<double>& leader) const;

    /// Returns whether the incumbent itself shows that further search is pointless. It is not collective.
    virtual bool has_settled(Index /*iteration*/) const { return false; }

    /// Returns any state that it holds on the host beside `record`. It is not collective.
    virtual std::vector<StateArray> state() { return {}; }

    /// Writes some of this rank's coordinates of the point to `out`. It is not collective.
    void read_position(const BestPoint& point, Range columns, double* out) const;

    /// Returns the whole position of the point, on every rank.
    std::vector<double> gather_position(const BestPoint& point) const;

    /// The best score at the end of any epoch. The stopping rules read it, and it is part of the saved state.
    BestScore record;

  private:
    const RankResources& resources_;
    MigrantExchange exchange_;
    BestPoint unfinished_;
};

/// Returns the kind of incumbent that the problem needs.
std::unique_ptr<Incumbent> make_incumbent(const LoopContext& context, const Progress& progress);

}  // namespace rookery
