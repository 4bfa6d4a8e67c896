// The members of a rank's islands, in the form that seeding, ranking and migration share.
//
// Each member owns two rows, or *slots*. One holds its best position. A new candidate is written to the
// other, and if it wins the slots swap roles. So a best is never copied, and other members can read it while
// its owner moves.
#pragma once

#include "kernels/core/layout.hpp"
#include "kernels/core/score.hpp"

namespace rookery {

template <class Real>
struct alignas(4 * sizeof(float)) MemberState {
    Score<Real> score;  ///< The score of the best position.
    Word32 best_slot;
    Word32 latest_slot;  ///< The slot that holds the latest candidate.

    /// Returns the state after a candidate with this score has been written to the free slot.
    ROOKERY_FN MemberState after(bool candidate_wins, Score<Real> candidate) const {
        const Word32 free_slot = best_slot ^ 1U;
        return candidate_wins ? MemberState{candidate, free_slot, free_slot}
                              : MemberState{score, best_slot, free_slot};
    }
};

template <class Real>
struct PopulationView {
    Real* rows;
    Index stride;
    Index slot_stride;  ///< The distance from a member's slot 0 to its slot 1.
    MemberState<Real>* member_states;

    ROOKERY_FN Real* row(Index member, Word32 slot) const {
        return rows + (slot == 0 ? 0 : slot_stride) + member * stride;
    }
    ROOKERY_FN Real* best(Index member) const { return row(member, member_states[member].best_slot); }
    ROOKERY_FN Real* latest(Index member) const { return row(member, member_states[member].latest_slot); }
    ROOKERY_FN Real* free(Index member) const { return row(member, member_states[member].best_slot ^ 1U); }
};

}  // namespace rookery
