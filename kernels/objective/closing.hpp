// From a row's tile folds to its score: the part of scoring that both back ends share whole.
#pragma once

#include "kernels/core/score.hpp"
#include "kernels/objective/scope.hpp"

namespace rookery {

/// What became of a candidate. One that has left the bounds is not scored.
template <class Real>
struct Outcome {
    Score<Real> score;
    bool scored;

    static ROOKERY_FN Outcome outside() { return {Score<Real>::worst(), false}; }
};

/// A team of one thread. A CUDA block is the other kind.
struct Solo {
    static constexpr Index rank() { return 0; }
    static constexpr Index size() { return 1; }
    static ROOKERY_FN void sync() {}
};

/// The term that starts at `column`. read(c) gives the row's value in column c.
template <class Objective, class Real, class Read>
ROOKERY_FN auto term_at_column(const Landscape<Real>& land, Index column, Read read) {
    Real window[Objective::traits.reach + 1];
    for (int k = 0; k <= Objective::traits.reach; ++k) window[k] = land.lens(read(column + k), column + k);
    return Objective::term_at({window, land.layout.dimensions}, land.layout.first + column, land.table());
}

/// Steps 4 and 5 of the tree in fold.hpp, in place: the row's total ends in tiles[0]. The whole team calls
/// it, after every tile of the row has been written.
template <class Objective, class Real, class Team>
ROOKERY_FN void join_tiles(const Landscape<Real>& land, const Real* row, Partial<Real>* tiles, Team team) {
    using Total = typename Objective::Total;
    constexpr Index reach = Objective::traits.reach;
    const Layout& layout = land.layout;
    if constexpr (Objective::traits.form == Form::term && reach > 0) {
        const Index terms = layout.dimensions - reach - layout.first;
        for (Index tile = team.rank(); tile < layout.tiles(); tile += team.size()) {
            const Span columns = layout.columns_of(tile);
            auto total = tiles[tile].template fold<Total>();
            for (Index c = greatest(columns.first, columns.end() - reach); c < least(columns.end(), terms);
                 ++c) {
                total = combine(total, term_at_column<Objective>(land, c, [=](Index at) { return row[at]; }));
            }
            tiles[tile] = Partial<Real>::of(total, tiles[tile].outside);
        }
        team.sync();
    }
    for (Index step = 1; step < layout.tiles(); step *= 2) {
        for (Index left = 2 * step * team.rank(); left + step < layout.tiles();
             left += 2 * step * team.size()) {
            const Partial<Real> a = tiles[left];
            const Partial<Real> b = tiles[left + step];
            tiles[left] = Partial<Real>::of(combine(a.template fold<Total>(), b.template fold<Total>()),
                                            a.outside | b.outside);
        }
        team.sync();
    }
}

/// Scores a row, given the fold of all its terms, or the sum of all its chunks of parts, if it has either.
template <class Objective, class Real>
ROOKERY_FN Outcome<Real> outcome_of(const Landscape<Real>& land, const Real* row, Partial<Real> partial) {
    if (partial.outside != 0) return Outcome<Real>::outside();
    const auto finished = [&] {
        return Objective::finished(partial.template fold<typename Objective::Total>(), land.layout.dimensions,
                                   land.table());
    };
    if constexpr (Objective::traits.form == Form::term) {
        return {Score<Real>::of(0, land.sign * finished()), true};
    } else {
        return land.with_vector(row, [&](BasicVector<Real> x) -> Outcome<Real> {
            const bool summed = Objective::traits.form == Form::parts && land.chunks() > 0;
            const Real value = summed ? finished() : Objective::value_at(x, land.table());
            return {Score<Real>::of(Objective::violation_at(x, land.table()), land.sign * value), true};
        });
    }
}

}  // namespace rookery
