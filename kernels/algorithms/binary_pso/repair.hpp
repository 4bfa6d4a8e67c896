// The swarm that repairs its particles. The goods are in falling order of profit over priced weight.
#pragma once

#include "kernels/algorithms/binary_pso/flight.hpp"
#include "kernels/algorithms/binary_pso/walk.hpp"

namespace rookery::binary_pso {

/// Drops the worst items until `enough()`. The empty selection must be enough.
template <class Team, class Enough>
ROOKERY_FN void drop_until(Selection<Team>& selection, Enough enough) {
    for (Index item = selection.goods.count - 1; !enough(); --item) {
        while (!bit_of(selection.bits, item)) --item;
        selection.drop(item);
    }
}

/// Chu and Beasley's repair (1998): drops the worst items until the rest fit, then adds the best that fit.
template <class Team>
ROOKERY_FN void drop_and_add(Selection<Team>& selection) {
    drop_until(selection, [&] { return selection.is_feasible(); });
    for (Index word = 0; word < selection.goods.words(); ++word) {
        const Word32 absent = ~selection.bits[word] & selection.goods.used_in(word);
        const auto fits = [&](int k) {
            return (absent >> k & 1U) != 0 && selection.has_room_for(word * word_bits + k);
        };
        for (Word32 rest = Team::word_of(fits); rest != 0; rest &= rest - 1) {
            if (fits(lowest_one(rest))) selection.add(word * word_bits + lowest_one(rest));
        }
    }
}

/// Drops the worst items or adds the best, whether or not they fit.
template <class Team>
ROOKERY_FN void resize(Selection<Team>& selection, Index count) {
    drop_until(selection, [&] { return selection.size() <= count; });
    for (Index item = 0, size = selection.size(); size < count; ++item, ++size) {
        while (bit_of(selection.bits, item)) ++item;
        selection.add(item);
    }
}

/// What a particle keeps between iterations, beside its bits, velocities and slack.
struct Walker {
    Index profit;
    Index margin;
};

/// One iteration of one particle, or its start.
struct Repair {
    static constexpr const char* header = __FILE__;

    Flock flock;
    Sketch sketch;
    PopulationView<double> population_view;  ///< As the last iteration left it.
    MemberState<double>* next_states;
    Walker* walkers;
    const Byte* chosen;    ///< The islands that start now; null in an iteration.
    double relaxed_count;  ///< Of the core's items in the relaxation.
    Index walk_iterations;
    int swaps;

    constexpr bool flies() const { return flock.random_key.iteration % walk_iterations == 0; }

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index member, Byte* scratch) const {
        const bool starts = chosen != nullptr;
        if (starts && chosen[member / flock.layout.population] == 0) return;
        if (starts) {
            forget<Team>(population_view, member, Score<double>::worst());
            flock.start<Team>(member, [&](Index item, float /*r*/) { return lean(item); });
        } else if (flies()) {
            flock.fly<Team>(member, population_view);
        }

        Keeper<Team> keeper(population_view, member);
        Selection<Team> selection = flock.selection<Team>(member, walkers[member].profit);
        int margin = starts ? first_margin : int(walkers[member].margin);
        if (starts || flies()) problem(selection, keeper, member);
        if (!starts) {
            Walk<Team>(sketch, selection, *reinterpret_cast<Board*>(scratch), margin)
                .run(swaps, flock.random_key, flock.layout.global_member(member) * Walk<Team>::random_blocks,
                     keeper);
        }
        keeper.close(next_states[member]);
        if (Team::rank() == 0) walkers[member] = {selection.profit, margin};
    }

  private:
    static constexpr int first_margin = 8 * 16;

    /// A new particle follows the relaxation, the less surely the nearer an item is to where that stops.
    ROOKERY_FN float lean(Index item) const {
        constexpr float doubtful_items = 48;
        return math::clamp((float(relaxed_count) - float(item) - 0.5F) / doubtful_items, -1.0F, 1.0F);
    }

    /// Swaps keep the count of items, and the best count is near the relaxation's. So three islands in four
    /// each hold to one such count, and the fourth takes whatever the repair leaves.
    template <class Team>
    ROOKERY_FN void problem(Selection<Team>& selection, Keeper<Team>& keeper, Index member) const {
        selection.recount();
        drop_and_add(selection);
        keeper.offer(selection);
        const Index island = flock.layout.first_island + member / flock.layout.population;
        if (island % 4 == 0) return;
        constexpr double offsets[] = {0.3, -0.3, 0.7, -0.8, 0, 1.2};
        const double count = relaxed_count + offsets[(island - island / 4 - 1) % 6];
        resize(selection, least(Index(greatest(count, 0.0)), flock.goods.count));
    }
};

}  // namespace rookery::binary_pso
