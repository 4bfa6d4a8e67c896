// Safe injection of a migrant (Hansen 2011). The next generation's first sample is a step toward it, no
// longer than a sample of the island's own might be. So a migrant from far away cannot throw the distribution
// off.
#pragma once

#include "kernels/algorithms/cma/sampling.hpp"

namespace rookery::cma {

/// Overwrites a step d with the z for which M z = d, by making the equations orthogonal one after another.
/// The whole team calls it. It takes about n^3 operations, but only when a migrant beats the island's record.
template <class Team, class Real>
ROOKERY_FN void solve_full(Team team, const Island<Real>& island, Real* vector) {
    const Index n = island.shape.dimensions;
    const auto entry = [&](Index equation, Index j) -> Real& {
        return island.chunk_row(0, sum_rows + j)[equation];
    };
    Real* right = island.chunk_row(0, 0);
    for (Index e = team.rank(); e < n; e += team.size()) {
        for (Index j = 0; j < n; ++j) entry(e, j) = island.matrix_row(j)[e];
        right[e] = vector[e];
        vector[e] = 0;
    }
    for (Index pivot = 0; pivot < n; ++pivot) {
        team.sync();
        const auto overlap = [&](Index e) {
            Real sum = 0;
            for (Index j = 0; j < n; ++j) sum = math::fma(entry(e, j), entry(pivot, j), sum);
            return sum;
        };
        const Real squared_length = overlap(pivot);
        for (Index j = team.rank(); j < n; j += team.size())
            vector[j] = math::fma(right[pivot] / squared_length, entry(pivot, j), vector[j]);
        for (Index e = pivot + 1 + team.rank(); e < n; e += team.size()) {
            const Real share = overlap(e) / squared_length;
            for (Index j = 0; j < n; ++j) entry(e, j) = math::fma(-share, entry(pivot, j), entry(e, j));
            right[e] = math::fma(-share, right[pivot], right[e]);
        }
    }
}

/// Does the same for the limited-memory form, whose factors are undone from the last to the first.
template <class Team, class Real>
ROOKERY_FN void solve_limited(Team team, const Island<Real>& island, Real* vector) {
    const Index n = island.shape.dimensions;
    for (Index j = island.shape.memory - 1; j >= 0; --j) {
        double weight = first_direction_weight(n);
        for (Index before = 0; before < j; ++before) weight *= direction_ratio;
        const Real* direction = island.matrix_row(j);
        const Real kept = Real(1 - weight);
        const Real stretch = math::fma(Real(weight), dot(team, direction, direction, n), kept);
        const Real along = Real(weight) * dot(team, direction, vector, n) / stretch;
        for (Index i = team.rank(); i < n; i += team.size())
            vector[i] = math::fma(-along, direction[i], vector[i]) / kept;
    }
}

/// If a member is better than any that the island has had, it is a migrant. The whole team calls it.
template <class Team, class Real>
ROOKERY_RARE_FN void inject_migrant(Team team, const Island<Real>& island) {
    const Ranked<Real> best = island.best_member(island.problem.layout.population);
    if (!better(best.score, island.run.record)) return;
    const Index n = island.shape.dimensions;
    Real* z = island.row(Saved::injection);
    for (Index i = team.rank(); i < n; i += team.size()) {
        const Real scale = island.row(Saved::scale)[i];
        z[i] = scale > 0 ? (island.members.best(best.index)[i] - island.row(Saved::mean)[i]) / scale : 0;
    }
    island.shape.is_full() ? solve_full(team, island, z) : solve_limited(team, island, z);

    const Real length = math::sqrt(dot(team, z, z, n));
    const Real longest = math::sqrt(Real(n)) + 2 * Real(n) / Real(n + 2);
    const bool is_usable = math::is_finite(length);
    for (Index i = team.rank(); i < n; i += team.size())
        z[i] = is_usable ? z[i] * (longest / greatest(length, longest)) : 0;
    team.sync();
    if (team.rank() != 0) return;
    island.run.record = best.score;
    island.run.is_unvisited = 1;
    island.run.has_injection = is_usable ? 1 : 0;
}

}  // namespace rookery::cma
