// The steps that choose the goal, test for convergence, and move the survivors toward the goal.
#pragma once

#include "kernels/algorithms/cuckoo/clusters.hpp"

namespace rookery::cuckoo {

/// Chooses an island's goal, and updates the rest of its IslandState. An item is an island.
template <class Real>
struct ChooseGoal {
    static constexpr const char* header = __FILE__;

    Clustering<Real> k_means;
    Real tolerance;
    Word64* unscored;

    template <class Team>
    ROOKERY_FN void operator()(Team /*team*/, Index island, Byte* /*scratch*/) const {
        const Habitat<Real>& habitat = k_means.habitat;
        const Index size = habitat.survivors(island);
        const Survivor<Real>* survivors = k_means.survivors_of(island);
        int best_cluster = -1;
        Score<double> best_mean{};
        double most_at_one_point = 0;
        for (int first = 0; first < k_means.clusters; first += Clustering<Real>::batch) {
            enum { members, violation, value, at_one_point, kinds };
            double all_sums[Clustering<Real>::batch * kinds];
            Team::sums(all_sums, k_means.in_batch(first) * kinds, size, [&](int sum, Index rank) {
                const SortKey& entry = habitat.ranked(island, rank);
                const double terms[kinds] = {1, entry.violation, entry.value, 1};
                const int kind = sum % kinds;
                const int of = kind == at_one_point ? survivors[rank].at_centre - 1 : survivors[rank].cluster;
                return of == first + sum / kinds ? terms[kind] : 0;
            });
            ROOKERY_UNROLL_ON_GPU
            for (int k = 0; k < k_means.in_batch(first); ++k) {
                const double* sums = all_sums + k * kinds;
                most_at_one_point = greatest(most_at_one_point, sums[at_one_point]);
                if (sums[members] == 0) continue;
                const auto mean =
                    Score<double>::of(sums[violation] / sums[members], sums[value] / sums[members]);
                if (best_cluster < 0 || better(mean, best_mean)) best_cluster = first + k, best_mean = mean;
            }
        }
        Index goal = Team::rank();
        while (goal < size && survivors[goal].cluster != best_cluster) goal += Team::size();
        goal = Team::lowest(int(goal));

        Real variance[1];
        Team::sums(variance, 1, habitat.layout.width, [&](int, Index column) {
            return k_means.variances[island * habitat.layout.stride + column];
        });
        if (Team::rank() != 0) return;
        IslandState<Real>& state = habitat.states[island];
        state.size = size;
        state.goal = goal;
        state.converged = variance[0] <= tolerance || 100 * most_at_one_point >= 95 * double(size) ? 1 : 0;
        state.gain = next_gain(state.gain, habitat.ranked(island, 0).place >= habitat.layout.population);
        state.scored_eggs += Word64(habitat.distinct_eggs(island));
        unscored[island] += Word64(habitat.layout.population - size);
    }

    /// These factors make the radius settle where an egg beats every cuckoo in about one iteration of three.
    static ROOKERY_FN Real next_gain(Real gain, bool an_egg_won) {
        return math::clamp(gain * (an_egg_won ? Real(1.2) : Real(0.9)), Real(1e-6), Real(4));
    }
};

/// The mover that takes each survivor toward the goal, and stores it in the place given by its rank. The best
/// survivor does not move.
template <class R>
struct MoveToGoal : PlainMover<MoveToGoal<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 2;  // It reads the survivor and the goal.
    static constexpr int writes = 1;
    static constexpr Purpose purpose = Purpose::cuckoo_migration;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        Real motion;
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    Habitat<Real> habitat;
    const Survivor<Real>* survivors;
    Real motion;
    MemberState<Real>* next_states;
    Word64* unscored;

    ROOKERY_FN Index island_of(Index member) const { return member / problem.layout.population; }
    ROOKERY_FN Index rank_of(Index member) const { return member % problem.layout.population; }
    ROOKERY_FN bool active(Index member) const {
        return rank_of(member) < habitat.states[island_of(member)].size;
    }
    ROOKERY_FN Real* candidate(Index member) const { return habitat.population_view.free(member); }

    ROOKERY_FN Row open(Index member) const {
        const Index goal = member - rank_of(member) + habitat.states[island_of(member)].goal;
        return {{survivors[member].row, survivors[goal].row},
                {candidate(member)},
                rank_of(member) == 0 ? 0 : motion};
    }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] =
            math::clamp(math::fma(row.motion * at.draw.uniform(), in[1] - in[0], in[0]), at.lower, at.upper);
    }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        // The best keeps its old score, because a batch objective might fail or differ when it scores the
        // point again.
        const SortKey& best = habitat.ranked(island_of(member), 0);
        const Score<Real> score =
            rank_of(member) == 0 ? Score<Real>{Real(best.violation), Real(best.value)} : outcome.score;
        next_states[member] = habitat.population_view.member_states[member].after(true, score);
        if (!outcome.scored) add_to_counter(unscored[island_of(member)], 1);
    }
};

}  // namespace rookery::cuckoo
