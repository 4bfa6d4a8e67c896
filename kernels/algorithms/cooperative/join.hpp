// The steps before and after the groups' swarms. The candidate starts as a copy of the best vector, the
// groups write their results into it, and it is then scored in full.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::cooperative {

/// Copies the best vector into the candidate. An item is one pack of one island.
template <class Real>
struct CopyBest {
    static constexpr const char* header = __FILE__;

    PopulationView<Real> population_view;

    ROOKERY_FN void operator()(Index item) const {
        const Index packs = population_view.stride / pack_size<Real>;
        store_pack(population_view.free(item / packs), item % packs,
                   load_pack(population_view.best(item / packs), item % packs));
    }
};

/// This mover changes nothing. It only has the groups' joint candidate scored.
template <class R>
struct Join : PlainMover<Join<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 1;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::cooperative_cut;  // Its draws are not used.

    struct Row {
        const Real* in[reads];
        Real* out[writes];
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    PopulationView<Real> population_view;
    MemberState<Real>* next_states;
    Index* backoff;
    Index most_backoff;

    static constexpr bool active(Index /*island*/) { return true; }
    ROOKERY_FN Real* candidate(Index island) const { return population_view.free(island); }
    ROOKERY_FN Row open(Index island) const { return {{candidate(island)}, {candidate(island)}}; }

    ROOKERY_FN void step(const Row& /*row*/, const Coordinate<Real>& /*at*/, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] = in[0];
    }

    /// If the groups' gains spoil each other, the next iteration moves half as many groups, down to about
    /// one.
    ROOKERY_FN void accept(Index island, Outcome<Real> outcome) const {
        const MemberState<Real> member_state = population_view.member_states[island];
        const bool kept = !better(member_state.score, outcome.score);
        next_states[island] = member_state.after(kept, outcome.score);
        backoff[island] = least(greatest<Index>(backoff[island] + (kept ? -1 : 1), 0), most_backoff);
    }
};

/// Makes newly seeded islands search the whole range with every group. An item is one column of one island.
template <class Real>
struct ResetSearch {
    static constexpr const char* header = __FILE__;

    Real* radii;
    Index stride;
    Index* backoff;
    const Byte* chosen;

    ROOKERY_FN void operator()(Index item) const {
        if (chosen[item / stride] == 0) return;
        radii[item] = 0;
        if (item % stride == 0) backoff[item / stride] = 0;
    }
};

}  // namespace rookery::cooperative
