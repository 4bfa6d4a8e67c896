// The steps around the groups' swarms: the candidate starts as the best, and ends scored in full.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::cooperative {

/// An item is a pack of an island.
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

/// A mover that leaves the candidate as the groups made it.
template <class R>
struct Join : PlainMover<Join<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 1;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::cooperative_cut;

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

    /// Gains that spoil each other are tried again with half as many groups, and down to about one.
    ROOKERY_FN void accept(Index island, Outcome<Real> outcome) const {
        const MemberState<Real> member_state = population_view.member_states[island];
        const bool kept = !better(member_state.score, outcome.score);
        next_states[island] = member_state.after(kept, outcome.score);
        backoff[island] = least(greatest<Index>(backoff[island] + (kept ? -1 : 1), 0), most_backoff);
    }
};

/// Makes freshly seeded islands search widely, with every group. An item is a column of an island.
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
