// The steps by which the CPU's evaluator uses a batch objective: it proposes points, has them scored, and
// accepts their outcomes. A compiled objective takes the fused path in evaluator.hpp instead.
#pragma once

#include "kernels/cpu/backend.hpp"
#include "kernels/problem/batch_objective.hpp"

namespace rookery::cpu {

/// The candidates that lie inside the bounds, and the members that they belong to.
struct Proposal {
    std::vector<Index> members;
    std::vector<double> points;
};

/// Calls move(member), which returns whether the candidate has left the bounds, on each active member.
template <class Mover, class Move>
Proposal propose(const Mover& mover, Range members, const Move& move) {
    Proposal proposal;
    for (Index member = members.first; member < members.end(); ++member) {
        if (!mover.active(member)) continue;
        if (move(member)) {
            mover.accept(member, Outcome<typename Mover::Real>::outside());
            continue;
        }
        proposal.members.push_back(member);
        for (Index i = 0; i < mover.problem.layout.width; ++i)
            proposal.points.push_back(mover.problem.transform(mover.candidate(member)[i], i));
    }
    return proposal;
}

/// Waits for the outcomes, and cancels the batch once the back end is told to skip scoring.
ScoredBatch score_batch(BatchObjective& objective, std::vector<double> points, const Backend& backend);

template <class Mover>
void accept(const Mover& mover, const std::vector<Index>& members, const ScoredBatch& batch) {
    using Real = typename Mover::Real;
    ROOKERY_ASSERT(batch.outcomes.size() == members.size());
    for (std::size_t k = 0; k < members.size(); ++k) {
        const auto [score, scored] = batch.outcomes.at(k);
        const ConstraintOutput<Real> output = constraint_output(mover, members[k]);
        const auto listed = static_cast<std::size_t>(output.capacity);
        for (std::size_t c = 0; c < listed; ++c) output.excesses[c] = Real(batch.excesses.at(k * listed + c));
        const auto count = static_cast<std::size_t>(output.objective_count);
        for (std::size_t m = 0; m < count; ++m)
            output.objectives[m] = Real(batch.objectives.at(k * count + m));
        mover.accept(
            members[k],
            {Score<Real>::of(Real(score.violation), mover.problem.sign * Real(score.value)), scored});
    }
}

}  // namespace rookery::cpu
