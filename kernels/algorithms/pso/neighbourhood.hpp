// Finds a particle's *guide*, which is the neighbour with the best personal best.
#pragma once

#include "kernels/core/random.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::pso {

enum class Topology { ring, global, von_neumann, random };

/// Every neighbourhood includes the particle itself.
struct Neighbourhood {
    Topology topology;
    /// For a ring, this is the number of neighbours on each side. For von_neumann, it is the length of a row
    /// of the grid, whose rows are joined end to end so that any population fills it. For random, it is the
    /// number of informants, which are drawn anew on each iteration.
    Index span;

    /// Returns the greatest distance between two neighbours in the island's order.
    constexpr Index radius(Index population) const {
        return topology == Topology::ring || topology == Topology::von_neumann ? span : population;
    }

    /// Returns the best neighbour, for every topology except global. score_of(i) is the score of particle i's
    /// best position. `Place` is the narrowest integer type that holds the population.
    template <bool Constrained, class Place, class ScoreOf>
    ROOKERY_FN Place guide(Place particle, Place population, Index global_particle, RandomKey random_key,
                           ScoreOf score_of) const {
        using Scored = Ranked<decltype(score_of(particle).value), Place>;
        Scored best{score_of(particle), particle};
        const auto consider = [&](Place other) {
            const Scored entry{score_of(other), other};
            if (ahead<Constrained>(entry, best)) best = entry;
        };
        const auto both_ways = [&](Place distance) {
            consider(particle >= distance ? particle - distance : particle - distance + population);
            consider(particle + distance < population ? particle + distance
                                                      : particle + distance - population);
        };

        if (topology == Topology::ring) {
            for (Place distance = 1; distance <= Place(span); ++distance) both_ways(distance);
        } else if (topology == Topology::von_neumann) {
            both_ways(1);
            both_ways(Place(span));
        } else {
            const Index blocks = divide_up(span, 4);
            for (Index b = 0; b < blocks; ++b) {
                const RandomBlock block =
                    random_key.block(Purpose::pso_informants, global_particle * blocks + b);
                ROOKERY_UNROLL
                for (int k = 0; k < 4; ++k) {
                    if (4 * b + k < span) consider(Place(below(block.word[k], population)));
                }
            }
        }
        return best.index;
    }

    /// Returns a member's best neighbour for any topology. `leaders` holds each island's best member.
    template <bool Constrained, class Real>
    ROOKERY_FN Index guide_of(Index member, const Layout& layout, RandomKey random_key,
                              const PopulationView<Real>& population_view,
                              const Ranked<Real>* leaders) const {
        const Index island = member / layout.population;
        if (topology == Topology::global) return leaders[island].index;
        const Index first = island * layout.population;
        return first +
               guide<Constrained>(member - first, layout.population, layout.global_member(member), random_key,
                                  [&](Index i) { return population_view.member_states[first + i].score; });
    }
};

}  // namespace rookery::pso
