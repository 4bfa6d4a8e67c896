// The swarm that repairs its particles. Items are in falling order of efficiency, which is an item's profit
// divided by the cost of its weights at the dual values. So the last chosen item is the worst.
#pragma once

#include "kernels/algorithms/binary_pso/swarm_view.hpp"
#include "kernels/algorithms/binary_pso/tabu_search.hpp"

namespace rookery::binary_pso {

/// Drops the worst items until enough() is true, which it must be for the empty selection.
template <class Team, class Enough>
ROOKERY_FN void drop_until(Selection<Team>& selection, Enough enough) {
    for (Index item = selection.items.count - 1; !enough(); --item) {
        while (!bit_of(selection.bits, item)) --item;
        selection.drop(item);
    }
}

/// Drops the worst items until the rest fit, and then adds the best that fit (Chu and Beasley 1998).
template <class Team>
ROOKERY_FN void drop_and_add(Selection<Team>& selection) {
    drop_until(selection, [&] { return selection.is_feasible(); });
    for (Index word = 0; word < selection.items.words(); ++word) {
        const Word32 absent = ~selection.bits[word] & selection.items.used_in(word);
        const auto fits = [&](int k) {
            return (absent >> k & 1U) != 0 && selection.has_room_for(word * word_bits + k);
        };
        for (Word32 rest = Team::word_of(fits); rest != 0; rest &= rest - 1) {
            if (fits(lowest_one(rest))) selection.add(word * word_bits + lowest_one(rest));
        }
    }
}

/// Drops the worst items or adds the best until `count` are chosen, whether or not they fit.
template <class Team>
ROOKERY_FN void resize(Selection<Team>& selection, Index count) {
    drop_until(selection, [&] { return selection.size() <= count; });
    for (Index item = 0, size = selection.size(); size < count; ++item, ++size) {
        while (bit_of(selection.bits, item)) ++item;
        selection.add(item);
    }
}

/// What a particle keeps between iterations, besides its bits, velocities and slack.
struct TabuState {
    Index profit;
    Index margin;
};

/// Starts one particle, or takes it through one iteration.
struct Repair {
    static constexpr const char* header = __FILE__;

    SwarmView swarm;
    QuantisedItems quantised;
    PopulationView<double> population_view;  ///< The population as the last iteration left it.
    MemberState<double>* next_states;
    TabuState* tabu_states;
    const Byte* chosen;    ///< Marks the islands that start now. It is null during an iteration.
    double relaxed_count;  ///< The sum of the core items' shares in the relaxation.
    Index move_interval;
    int swaps;

    constexpr bool moves_particles() const { return swarm.random_key.iteration % move_interval == 0; }

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index member, Byte* scratch) const {
        const bool starts = chosen != nullptr;
        if (starts && chosen[member / swarm.layout.population] == 0) return;
        if (starts) {
            reset_best<Team>(population_view, member, Score<double>::worst());
            swarm.start<Team>(member, [&](Index item, float /*r*/) { return bias(item); });
        } else if (moves_particles()) {
            swarm.move_particle<Team>(member, population_view);
        }

        BestTracker<Team> tracker(population_view, member);
        Selection<Team> selection = swarm.selection<Team>(member, tabu_states[member].profit);
        int margin = starts ? first_margin : int(tabu_states[member].margin);
        if (starts || moves_particles()) repair_and_resize(selection, tracker, member);
        if (!starts) {
            TabuSearch<Team>(quantised, selection, *reinterpret_cast<CandidateList*>(scratch), margin)
                .run(swaps, swarm.random_key,
                     swarm.layout.global_member(member) * TabuSearch<Team>::random_blocks, tracker);
        }
        tracker.finish(next_states[member]);
        if (Team::rank() == 0) tabu_states[member] = {selection.profit, margin};
    }

  private:
    static constexpr int first_margin = 8 * 16;

    /// Biases a new particle toward the relaxation's choice. The bias fades near the item at which the
    /// relaxation stops taking items.
    ROOKERY_FN float bias(Index item) const {
        constexpr float transition_width = 48;
        return math::clamp((float(relaxed_count) - float(item) - 0.5F) / transition_width, -1.0F, 1.0F);
    }

    /// Swaps never change the number of items, and the best number is near the relaxation's. So three islands
    /// in four each hold one such number, and the fourth keeps whatever number the repair leaves.
    template <class Team>
    ROOKERY_FN void repair_and_resize(Selection<Team>& selection, BestTracker<Team>& tracker,
                                      Index member) const {
        selection.recount();
        drop_and_add(selection);
        tracker.offer(selection);
        const Index island = swarm.layout.first_island + member / swarm.layout.population;
        if (island % 4 == 0) return;
        constexpr double offsets[] = {0.3, -0.3, 0.7, -0.8, 0, 1.2};
        const double count = relaxed_count + offsets[(island - island / 4 - 1) % 6];
        resize(selection, least(Index(greatest(count, 0.0)), swarm.items.count));
    }
};

}  // namespace rookery::binary_pso
