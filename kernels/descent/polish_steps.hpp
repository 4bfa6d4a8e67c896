// The steps that pass points between islands and the descents that polish their bests.
#pragma once

#include "kernels/descent/descent.hpp"
#include "kernels/islands/steps.hpp"

namespace rookery::descent {

struct PolishState {
    /// The island must make so many evaluations before it is polished again. It is negative until the last
    /// descent's cost has been added.
    Index debt;
    Score<double> taken;  ///< The island's best when it was last polished.
};

template <class Visit>
void each_saved_number(PolishState& state, Visit visit) {
    visit("debt", state.debt);
    visit("taken", state.taken);
}

/// At the start of an epoch, this begins a descent from each island's best that is due for one. An item is a
/// row of the migrant buffer. If `chosen` is set, an item is an island, and those that it marks are reset.
template <class Real>
struct TakeBests {
    static constexpr const char* header = __FILE__;

    /// An island must make this many evaluations for each one that its polishing has made.
    static constexpr Index thrift = 10;

    DescentArrays<Real> arrays;
    PolishState* states;
    MigrantBuffer<Real> bests;
    Index first_island;
    Index epoch_evaluations;  ///< An island makes about so many in an epoch.
    Index first_debt;
    const Byte* chosen;
    const Byte* converged;  ///< An island that has converged makes no evaluations, and so need not wait.

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* /*scratch*/) const {
        const Index island = first_island + item;
        const Score<double> worst = Score<double>::worst();
        if (chosen != nullptr) {
            if (chosen[island] == 0 || team.rank() != 0) return;
            states[island] = {first_debt, worst};
            arrays.states[island] = {.phase = idle, .lowest = worst};
            arrays.members.member_states[island].score = Score<Real>::worst();
            return;
        }
        Descent<Real, Team> descent{arrays, team, island};
        PolishState state = states[island];
        if (descent.state.phase != idle) return;
        if (state.debt < 0) state.debt = thrift * descent.state.evaluations;
        state.debt = converged[island] != 0 ? 0 : greatest<Index>(state.debt - epoch_evaluations, 0);
        const Score<double> best = bests.score(item).template as<double>();
        if (state.debt == 0 && better(best, state.taken)) {
            state = {-1, best};
            arrays.probes.copy_row(team, bests.at(item) + pack_size<Real>, descent.row(Row::trial));
            descent.begin(descent.state.lowest, 0);
        }
        descent.store();
        if (team.rank() == 0) states[island] = state;
    }
};

/// Puts each island's polished point in the place of its first migrant, if it is better.
template <class Real>
struct SendPolished {
    static constexpr const char* header = __FILE__;

    PopulationView<Real> polished;
    MigrantBuffer<Real> migrant_rows;
    Index first_island;
    Index migrants;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index item, Byte* /*scratch*/) const {
        const Index island = first_island + item;
        const Score<Real> score = polished.member_states[island].score;
        if (!team.any(better(score, migrant_rows.score(item * migrants)))) return;
        Real* row = migrant_rows.at(item * migrants);
        for (Index pack = team.rank(); pack < migrant_rows.packs; pack += team.size()) {
            store_pack(row, pack,
                       pack == 0 ? Pack<Real>{{score.violation, score.value}}
                                 : load_pack(polished.best(island), pack - 1));
        }
    }
};

}  // namespace rookery::descent
