// The view of the islands that all stages of the cuckoo algorithm share.
//
// An island has `population` places for cuckoos, and `most_eggs` slots for the eggs of each. Its *pool* lists
// the places and then the slots. Sorting the pool gives each survivor a *rank*, which becomes its next place.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/backend/sort_key.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::cuckoo {

template <class Real>
struct IslandState {
    Index size;  ///< The first `size` places hold cuckoos. A migrant may arrive in a later place.
    Index converged;
    Real gain;  ///< The laying radius as a multiple of the cuckoos' spread.
    Index goal;
    Word64 duplicates;   ///< The number of this iteration's eggs that repeat another.
    Word64 scored_eggs;  ///< The number of eggs scored since the islands were constructed.
};

/// Packs a count of eggs and a count of cuckoos into one word, so that one scan adds up both.
struct EggCount {
    Word64 both;

    static constexpr EggCount of_cuckoo(Index eggs) { return {Word64{1} << 32 | Word64(eggs)}; }
    constexpr Index eggs() const { return Index(both & 0xffffffffU); }
    constexpr Index cuckoos() const { return Index(both >> 32); }
};

template <class Real>
struct Habitat {
    Layout layout;
    /// The cuckoos as the last iteration left them. A member's best row holds its current position.
    PopulationView<Real> population_view;
    Real* eggs;
    IslandState<Real>* states;
    Word64* counts;  ///< Each place's EggCount. The scan turns them into running sums over each island.
    SortKey* pool;
    const SortKey* ranking;
    Index most_eggs;
    double killed_share;

    /// This bit marks an empty place or slot in the pool, and makes it sort last.
    static constexpr Word32 vacant = 1U << 31;

    constexpr Index slots() const { return layout.population * most_eggs; }
    constexpr Index pool_size() const { return layout.population + slots(); }

    ROOKERY_FN EggCount total(Index island) const { return {counts[(island + 1) * layout.population - 1]}; }
    ROOKERY_FN Real* egg(Index island, Index slot) const {
        return eggs + (island * slots() + slot) * layout.stride;
    }

    ROOKERY_FN void write_key(Index island, Index place, Score<Real> score, bool is_occupied) const {
        pool[island * pool_size() + place] = {score.violation, score.value, Word32(island),
                                              Word32(place) | (is_occupied ? 0 : vacant)};
    }

    ROOKERY_FN Index distinct_eggs(Index island) const {
        return total(island).eggs() - Index(states[island].duplicates);
    }

    /// Returns how many of the pool survive. The worst die first, in a number equal to the killed share of
    /// the eggs. If the rest exceed the population, the worst of those die too.
    ROOKERY_FN Index survivors(Index island) const {
        const Index laid = distinct_eggs(island);
        return least(layout.population, total(island).cuckoos() + laid - Index(killed_share * double(laid)));
    }

    ROOKERY_FN const SortKey& ranked(Index island, Index rank) const {
        return ranking[island * pool_size() + rank];
    }

    ROOKERY_FN const Real* row_of(Index island, Index rank) const {
        const Index place = ranked(island, rank).place;
        return place < layout.population ? population_view.best(island * layout.population + place)
                                         : egg(island, place - layout.population);
    }
};

/// Completes the seeding of the chosen islands, and empties the places beyond their first cuckoos. An item is
/// one pack of one member.
template <class Real>
struct InitialiseIslands {
    static constexpr const char* header = __FILE__;

    Habitat<Real> habitat;
    const Byte* chosen;
    Index first_size;
    Real* spreads;
    Real first_spread;
    Word64* unscored;

    ROOKERY_FN void operator()(Index item) const {
        const Layout& layout = habitat.layout;
        const Index packs = layout.stride / pack_size<Real>;
        const Index member = item / packs;
        const Index pack = item % packs;
        const Index island = member / layout.population;
        if (chosen[island] == 0) return;
        if (member % layout.population >= first_size) {
            store_pack(habitat.population_view.row(member, 0), pack, {});
            if (pack == 0) habitat.population_view.member_states[member] = {Score<Real>::worst(), 0, 0};
        }
        if (member % layout.population > 0) return;
        for (int k = 0; k < pack_size<Real>; ++k)
            spreads[island * layout.stride + pack * pack_size<Real> + k] = first_spread;
        if (pack > 0) return;
        habitat.states[island] = {first_size, 0, 1, 0, 0, habitat.states[island].scored_eggs};
        unscored[island] += Word64(layout.population - first_size);
    }
};

}  // namespace rookery::cuckoo
