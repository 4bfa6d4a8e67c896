// How a binary particle moves (Kennedy and Eberhart 1997): the inertia rule gives each bit a velocity, and
// the bit is then drawn as 1 with the chance 1 / (1 + exp(-velocity)).
#pragma once

#include "kernels/algorithms/binary_pso/selection.hpp"
#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/core/math.hpp"

namespace rookery::binary_pso {

struct BitRule {
    float inertia;
    float cognitive_weight;
    float social_weight;
    float limit;

    /// r1 and r2 are in [0, 1), and x, own and guide are 0 or 1.
    ROOKERY_FN float velocity(float last, float x, float own, float guide, float r1, float r2) const {
        const float pulled = math::fma(cognitive_weight * r1, own - x, inertia * last);
        return math::clamp(math::fma(social_weight * r2, guide - x, pulled), -limit, limit);
    }

    static ROOKERY_FN bool bit(float velocity, float r) { return r < 1 / (1 + math::exp(-velocity)); }
};

struct SwarmView {
    Layout layout;
    ItemsView items;
    RandomKey random_key;
    BitRule rule;
    pso::Neighbourhood neighbourhood;
    const Ranked<double>* leaders;  ///< Each island's best member, for the global topology.
    Word32* positions;
    float* velocities;
    Index* slacks;
    const Word32* given;  ///< The user's starts, which go to the islands in round-robin order.
    Index given_count;
    Index all_islands;

    template <class Team>
    ROOKERY_FN Selection<Team> selection(Index member, Index profit = 0) const {
        return {items, positions + member * items.words(), slacks + member * items.constraints, profit};
    }

    /// Sets each of a member's first velocities to bias(item, r) times the limit, and draws its first
    /// position.
    template <class Team, class Bias>
    ROOKERY_FN void start(Index member, Bias bias) const {
        redraw<Team>(member, Purpose::binary_start,
                     [&](Index item, float r, float /*r2*/) { return rule.limit * bias(item, r); });
        const Index start_row = layout.round_robin_place(member, all_islands);
        for (Index word = Team::rank(); start_row < given_count && word < items.words(); word += Team::size())
            positions[member * items.words() + word] = given[start_row * items.words() + word];
    }

    /// Moves a member toward its own best and its neighbourhood's best.
    template <class Team>
    ROOKERY_FN void move_particle(Index member, const PopulationView<double>& population_view) const {
        const Word32* position = positions + member * items.words();
        const Word32* own = bits_in(population_view.best(member));
        const Word32* guide = bits_in(population_view.best(
            neighbourhood.guide_of<false>(member, layout, random_key, population_view, leaders)));
        redraw<Team>(member, Purpose::binary_flight, [&](Index item, float r1, float r2) {
            const auto at = [&](const Word32* bits) { return bit_of(bits, item) ? 1.0F : 0.0F; };
            return rule.velocity(velocities[member * items.count + item], at(position), at(own), at(guide),
                                 r1, r2);
        });
    }

  private:
    template <class Team, class VelocityOf>
    ROOKERY_FN void redraw(Index member, Purpose purpose, VelocityOf velocity_of) const {
        for (Index word = 0; word < items.words(); ++word) {
            const Word32 drawn = Team::word_of([&](int k) {
                const Index item = word * word_bits + k;
                if (item >= items.count) return false;
                const RandomBlock block =
                    random_key.block(purpose, layout.global_member(member) * items.count + item);
                const auto r = [&](int place) { return Draw<float>::of(block, place).uniform(); };
                const float velocity = velocity_of(item, r(0), r(1));
                velocities[member * items.count + item] = velocity;
                return BitRule::bit(velocity, r(2));
            });
            Team::sync();
            if (Team::rank() == 0) positions[member * items.words() + word] = drawn;
        }
        Team::sync();
    }
};

/// Makes the empty selection a member's best, with the given score.
template <class Team>
ROOKERY_FN void reset_best(const PopulationView<double>& population_view, Index member, Score<double> score) {
    for (Index column = Team::rank(); column < population_view.stride; column += Team::size())
        population_view.row(member, 0)[column] = 0;
    if (Team::rank() == 0) population_view.member_states[member] = {score, 0, 0};
    Team::sync();
}

}  // namespace rookery::binary_pso
