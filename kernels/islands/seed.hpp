// The mover that gives an island its first members, at the start of a run or at a restart.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery {

template <class R>
struct Seed : PlainMover<Seed<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 1;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::start_position;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        bool given;
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    PopulationView<Real> population_view;
    Box<Real> start;
    const Byte* chosen;  ///< Marks the islands that start now.
    Index first_size;    ///< Only this many members of an island are seeded.
    const Real* given;   ///< The user's starts, which go to the islands in round-robin order.
    Index given_count;
    Index all_islands;
    Word64* unscored;

    ROOKERY_FN bool active(Index member) const {
        return chosen[member / problem.layout.population] != 0 &&
               member % problem.layout.population < first_size;
    }
    ROOKERY_FN Real* candidate(Index member) const { return population_view.row(member, 0); }

    ROOKERY_FN Row open(Index member) const {
        const Layout& layout = problem.layout;
        const Index place = layout.round_robin_place(member, all_islands);
        const bool is_given = place < given_count;
        return {
            {is_given ? given + place * layout.stride : candidate(member)}, {candidate(member)}, is_given};
    }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] = row.given ? in[0] : between(start.lower[at.column], start.upper[at.column], at.draw);
    }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        population_view.member_states[member] = {outcome.score, 0, 0};
        if (!outcome.scored) add_to_counter(unscored[member / problem.layout.population], 1);
    }
};

}  // namespace rookery
