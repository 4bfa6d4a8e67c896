// The mover for one generation, which does mutation, crossover and selection.
#pragma once

#include "kernels/algorithms/de/history.hpp"
#include "kernels/backend/mover.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::de {

/// Two members that differ from each other and from `self`.
struct Donors {
    Index first;
    Index second;

    static ROOKERY_FN Donors drawn(Index self, Index population, Word32 for_first, Word32 for_second) {
        Index first = below(for_first, population - 1);
        if (first >= self) ++first;
        Index second = below(for_second, population - 2);
        if (second >= least(self, first)) ++second;
        if (second >= greatest(self, first)) ++second;
        return {first, second};
    }
};

template <class R>
struct Trial : PlainMover<Trial<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 4;  // It reads the parent, the p-best and two donors.
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::de_crossover;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        ControlParameters<Real> controls;
        Index forced_column;  ///< This column always crosses over, so that no trial is a copy of its parent.
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    Index tournament;
    PopulationView<Real> population_view;  ///< The population as the last generation left it.
    MemberState<Real>* next_states;
    UpdateMemory<Real> memory;
    Success<Real>* successes;
    Word64* unscored;

    static constexpr bool active(Index /*member*/) { return true; }
    ROOKERY_FN Real* candidate(Index member) const { return population_view.free(member); }

    /// Returns one of a member's random blocks. Block 0 draws its parameters, block 1 its donors, and the
    /// rest its tournament.
    ROOKERY_FN RandomBlock choices(Index member, Index block) const {
        const Index blocks = 2 + divide_up(tournament, 4);
        return random_key.block(Purpose::de_choices, problem.layout.global_member(member) * blocks + block);
    }

    ROOKERY_FN ControlParameters<Real> controls(Index member) const {
        const RandomBlock block = choices(member, 0);
        const Index island = member / problem.layout.population;
        return memory.history[island * memory.entries + below(block.word[0], memory.entries)].drawn_near(
            block.word[1], block.word[2]);
    }

    ROOKERY_FN Index p_best(Index member, Index first) const {
        Ranked<Real> winner{Score<Real>::worst(), first + problem.layout.population};
        for (Index b = 0; 4 * b < tournament; ++b) {
            const RandomBlock block = choices(member, 2 + b);
            ROOKERY_UNROLL
            for (int k = 0; k < 4; ++k) {
                const Index other = first + below(block.word[k], problem.layout.population);
                const Ranked<Real> entry{population_view.member_states[other].score, other};
                if (4 * b + k < tournament && ahead(entry, winner)) winner = entry;
            }
        }
        return winner.index;
    }

    ROOKERY_FN Row open(Index member) const {
        const Layout& layout = problem.layout;
        const Index first = member - member % layout.population;
        const RandomBlock block = choices(member, 1);
        const Donors donors = Donors::drawn(member - first, layout.population, block.word[0], block.word[1]);
        const Word64 wide = Word64(block.word[2]) << 32 | block.word[3];
        return {{population_view.best(member), population_view.best(p_best(member, first)),
                 population_view.best(first + donors.first), population_view.best(first + donors.second)},
                {candidate(member)},
                controls(member),
                Index(wide % Word64(layout.dimensions)) - layout.first};
    }

    /// A coordinate that leaves its range goes half of the way from its parent to the bound.
    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        const Real parent = in[0];
        const Real mutant = math::fma(row.controls.scale, (in[1] - parent) + (in[2] - in[3]), parent);
        const Real nearest = math::clamp(mutant, at.lower, at.upper);
        const Real repaired = nearest == mutant ? mutant : (nearest + parent) / 2;
        const Real chance = at.column == row.forced_column ? 1 : row.controls.crossover;
        out[0] = at.draw.uniform() < chance ? repaired : parent;
    }

    /// A trial that ties with its parent wins, which lets an island drift across a plateau.
    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        const MemberState<Real> parent = population_view.member_states[member];
        next_states[member] =
            parent.after(outcome.scored && !better(parent.score, outcome.score), outcome.score);
        const Index island = member / problem.layout.population;
        if (!outcome.scored) add_to_counter(unscored[island], 1);
        if (const Index place = member % problem.layout.population; place < memory.sample_size) {
            successes[island * memory.sample_size + place] = {
                controls(member), Success<Real>::gain_of(parent.score, outcome.score)};
        }
    }
};

}  // namespace rookery::de
