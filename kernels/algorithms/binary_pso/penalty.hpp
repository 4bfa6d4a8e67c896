// The classic binary swarm. A particle's fitness is its profit less a penalty on overload. The fittest
// selection may be infeasible, so each particle also remembers its best feasible one.
#pragma once

#include "kernels/algorithms/binary_pso/swarm_view.hpp"

namespace rookery::binary_pso {

/// Starts one particle, or takes it through one iteration.
struct Penalise {
    static constexpr const char* header = __FILE__;

    SwarmView swarm;
    PopulationView<double> fittest;  ///< Both populations are as the last iteration left them.
    PopulationView<double> feasible;
    MemberState<double>* next_fittest;
    MemberState<double>* next_feasible;
    const Byte* chosen;  ///< Marks the islands that start now. It is null during an iteration.
    const knapsack::Unit* units;
    double penalty;

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index member, Byte* /*scratch*/) const {
        const bool starts = chosen != nullptr;
        if (starts && chosen[member / swarm.layout.population] == 0) return;
        if (starts) {
            reset_best<Team>(fittest, member, Score<double>::worst());
            reset_best<Team>(feasible, member, {0, 0});
            swarm.start<Team>(member, [](Index /*item*/, float r) { return 2 * r - 1; });
        } else {
            swarm.move_particle<Team>(member, fittest);
        }

        Selection<Team> selection = swarm.selection<Team>(member);
        selection.recount();
        BestTracker<Team> best_fitness(fittest, member);
        BestTracker<Team> best_profit(feasible, member);
        const Index words = swarm.items.words();
        // A migrant arrives among the feasible selections, and may be fitter than any that this member has
        // seen.
        if (const double profit = -feasible.member_states[member].score.value; profit > 0)
            best_fitness.offer(profit, bits_in(feasible.best(member)), words);
        best_fitness.offer(fitness(selection), selection.bits, words);
        if (selection.is_feasible()) best_profit.offer(selection);
        best_fitness.finish(next_fittest[member]);
        best_profit.finish(next_feasible[member]);
    }

    template <class Team>
    ROOKERY_FN double fitness(const Selection<Team>& selection) const {
        double overload = 0;
        for (Index c = 0; c < swarm.items.constraints; ++c) {
            if (selection.slack[c] < 0) overload += units[c].value_of(-selection.slack[c]);
        }
        return swarm.items.value_of(selection.profit) - penalty * overload;
    }
};

}  // namespace rookery::binary_pso
