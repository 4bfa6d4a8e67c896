// Scores a batch of candidates in their context. If several ranks hold the island, each scores a share, and
// all get every score.
#pragma once

#include "kernels/algorithms/decomposition/candidates.hpp"
#include "kernels/islands/instantiate.hpp"

namespace rookery::decomposition {

template <class Real, class Device>
class ContextScorer {
  public:
    ROOKERY_RARE_FN ContextScorer(Device& device, const IslandSetup& setup, const ProblemView<Real>& problem,
                                  Index batch)
        : backend_(device),
          replicas_(setup.replicas),
          replica_(setup.replica),
          room_(divide_up(batch, replicas_)),
          candidates_(device, batch),
          points_(device, room_ * problem.layout.stride),
          outcomes_(device, room_),
          gathered_(device, replicas_ > 1 ? replicas_ * room_ : 0),
          scores_(device, batch),
          score_(
              device,
              Constants<ScoreInContext<Real>>().fix(ROOKERY_FIELD(problem), constants_of(view_of(problem))),
              view_of(problem), setup.problem->objective),
          take_(device, {}) {
        if (replicas_ > 1) device.slice_collectives().warm_up_calls.emplace_back([this] { gather(); });
    }

    /// This call is collective among the replicas. `slot_of` gives each column's slot.
    void operator()(const ProblemView<Real>& problem, const std::vector<Candidate<Real>>& batch,
                    const Real* context, const int* slot_of, Word64* unscored) const {
        const Index count = std::ssize(batch);
        const Index share = divide_up(count, replicas_);
        const Index first = least(replica_ * share, count);
        const Index own = least(share, count - first);
        backend_.write(batch, candidates_.data());
        if (own > 0) {
            score_({{},
                    view_of(problem),
                    {},
                    context,
                    slot_of,
                    candidates() + first,
                    own,
                    points_.data(),
                    outcomes_.data()},
                   {0, own});
        }
        if (replicas_ > 1) gather();
        take_({(replicas_ > 1 ? gathered_ : outcomes_).data(), room_, share, candidates(), scores_.data(),
               unscored},
              {0, count});
    }

    /// Both belong to the last batch, and lie in the back end's memory.
    const Candidate<Real>* candidates() const { return candidates_.data(); }
    const Score<Real>* scores() const { return scores_.data(); }

  private:
    /// The size is always the same, since replicas whose seeding was cut short may disagree on the
    /// candidates.
    void gather() const {
        backend_.slice_collectives().allgather(outcomes_.data(), gathered_.data(),
                                               outcomes_.whole().row_bytes);
    }

    /// The evaluator sizes its buffers by this.
    ProblemView<Real> view_of(ProblemView<Real> problem) const {
        problem.layout.islands = 1;
        problem.layout.population = room_;
        return problem;
    }

    Device& backend_;
    Index replicas_;
    Index replica_;
    Index room_;  ///< The most candidates that one replica scores.
    Buffer<Candidate<Real>> candidates_;
    Buffer<Real> points_;
    Buffer<Outcome<Real>> outcomes_;
    Buffer<Outcome<Real>> gathered_;
    Buffer<Score<Real>> scores_;
    typename Device::template Evaluator<ScoreInContext<Real>> score_;
    typename Device::template Each<TakeOutcomes<Real>> take_;
};

}  // namespace rookery::decomposition
