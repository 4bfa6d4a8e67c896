// The stages that rank a generation and weight its samples.
//
// A sample outside the bounds is scored at the nearest point inside, and then loses places for its distance
// from there. The penalty is in places and not in values, so it needs no scale, and it works beside a
// violation.
#pragma once

#include "kernels/algorithms/cma/sampling.hpp"
#include "kernels/core/team.hpp"

namespace rookery::cma {

/// A CPU sorts a larger generation than this before each of the two stages, and writes the places itself.
inline constexpr Index most_counted_on_cpu = 24;

/// The whole team calls it and gets it.
template <class Team, class Real>
ROOKERY_FN Place place_of(Team team, const Island<Real>& island, const Score<Real>* scores, Index k) {
    const int size = int(island.size());
    if (same_type<Team, SingleThread> && size > most_counted_on_cpu) return island.places()[k];
    const Score<Real> own = scores[k];
    int betters = 0;
    int place = 0;
    ROOKERY_UNROLL_SOME_ON_GPU
    for (int other = int(team.rank()); other < size; other += int(team.size())) {
        const Score<Real> score = scores[other];
        betters += better(score, own) ? 1 : 0;
        place += (other < k ? !better(own, score) : better(score, own)) ? 1 : 0;
    }
    return {team.sum(betters), team.sum(place)};
}

template <class Real>
ROOKERY_FN bool has_sample_outside(const RunState<Real>& run) {
    return run.last_outside == Word64(run.generations + 1);
}

/// Ranks a sample by its score, offers it to the member in that place, and adds its penalty.
struct RankSamples {
    static constexpr Index items(const IslandSizes& /*shape*/, Index size) { return size; }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index k) {
        const Index size = island.size();
        const Score<Real> score = island.scores()[k];
        const Place standing = place_of(team, island, island.scores(), k);
        const Real excess = squared_excess(team, island, k);
        const Index member = standing.place;
        const bool is_kept = member < island.problem.layout.population &&
                             better(score, island.members.member_states[member].score);
        for (Index i = team.rank(); is_kept && i < island.shape.dimensions; i += team.size())
            island.members.best(member)[i] = island.point(k)[i];
        team.sync();
        if (team.rank() != 0) return;
        if (is_kept) island.members.member_states[member].score = score;
        if (standing.place == 0) island.run.best = score;
        if (standing.place == size / 2) island.run.median = score;
        if (excess != 0) raise_to(island.run.last_outside, Word64(island.run.generations + 1));
        // A sample that is one deviation outside in every coordinate falls from first to last.
        const Real penalty = Real(size) / Real(island.shape.dimensions) * excess;
        island.penalised_ranks()[k] = {
            0, Real(standing.betters) + math::at_most(penalty, math::infinity<Real>())};
        island.places()[k] = standing;
    }

  private:
    /// The squared distance from the bounds, with each coordinate in its own standard deviations.
    template <class Team, class Real>
    static ROOKERY_FN Real squared_excess(Team team, const Island<Real>& island, Index k) {
        const Real* mean = island.row(Saved::mean);
        const Real* scale = island.row(Saved::scale);
        const Real* deviation = island.row(Derived::deviation);
        const Real* step = island.step(k);
        const Real* point = island.point(k);
        Real total[1];
        team.sums(total, 1, island.shape.dimensions, [&](int, Index i) {
            const Real excess = unbounded(mean[i], scale[i], step[i]) - point[i];
            return excess == 0 ? Real(0) : math::square(excess / (scale[i] * deviation[i]));
        });
        return total[0];
    }
};

/// Weights a sample by its place after the penalties. A negative weight is divided by the squared length of
/// the sample's normal vector, so that no one sample can take too much from the covariance.
struct WeighSamples {
    static constexpr Index items(const IslandSizes& /*shape*/, Index size) { return size; }

    template <class Team, class Real>
    static ROOKERY_FN void run(Team team, const Island<Real>& island, Index k) {
        const Place standing = has_sample_outside(island.run)
                                   ? place_of(team, island, island.penalised_ranks(), k)
                                   : island.places()[k];
        const Rates& rates = island.rates();
        const double raw = raw_weight(standing.place, island.size());
        double weight = raw * rates.positive_share;
        if (raw < 0) {
            const Index n = island.shape.dimensions;
            const double length = dot(team, island.normal(k), island.normal(k), n);
            weight = length > 1e-12 ? raw * rates.negative_share * double(n) / length : 0;
        }
        if (team.rank() == 0)
            island.weights()[k] = {Real(raw < 0 ? 0 : weight), Real(rates.rank_mu / 2 * weight)};
    }
};

}  // namespace rookery::cma
