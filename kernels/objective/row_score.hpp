// Turns the folds of a row's tiles into its score. Every back end uses this code.
#pragma once

#include "kernels/core/score.hpp"
#include "kernels/core/team.hpp"
#include "kernels/objective/scope.hpp"

namespace rookery {

/// The result of scoring a candidate. One that has left the bounds is not scored.
template <class Real>
struct Outcome {
    Score<Real> score;
    bool scored;

    static ROOKERY_FN Outcome outside() { return {Score<Real>::worst(), false}; }
};

/// Returns the term that starts at `column`. coordinate_at(c) gives column c as the objective sees it.
template <class Objective, class Real, class CoordinateAt>
ROOKERY_FN auto term_at_column(const ProblemView<Real>& problem, Index column, CoordinateAt coordinate_at) {
    Real window[Objective::traits.reach + 1];
    for (int k = 0; k <= Objective::traits.reach; ++k) window[k] = coordinate_at(column + k);
    return Objective::term_at({window, problem.layout.dimensions}, problem.layout.first + column,
                              problem.table());
}

template <class Objective, class Real>
ROOKERY_FN Partial<Real> joined_folds(const Partial<Real>& a, const Partial<Real>& b) {
    using Total = typename Objective::Total;
    return Partial<Real>::of(combine(a.template fold<Total>(), b.template fold<Total>()),
                             a.outside | b.outside);
}

/// Copies out the first coordinates of a member's new row, because the previous slice's last terms read them.
template <class Real>
ROOKERY_FN void write_edge(const ProblemView<Real>& problem, Index member, const Real* row) {
    for (Index c = 0; c < least(problem.slicing.reach, problem.layout.width); ++c) {
        problem.slicing.own_edges[member * problem.slicing.reach + c] = problem.transform(row[c], c);
    }
}

/// Carries out step 4 of the tree in fold.hpp.
template <class Objective, class Real, class Team>
ROOKERY_FN void add_edge_terms(const ProblemView<Real>& problem, Index member, const Real* row,
                               Partial<Real>* tiles, Team team) {
    constexpr Index reach = Objective::traits.reach;
    const Layout& layout = problem.layout;
    const Index terms = layout.dimensions - reach - layout.first;
    const auto coordinate_at = [&](Index c) {
        return c < layout.width ? problem.transform(row[c], c)
                                : problem.slicing.next_edges[member * reach + c - layout.width];
    };
    for (Index tile = team.rank(); tile < layout.tiles(); tile += team.size()) {
        const Range columns = layout.columns_of(tile);
        auto total = tiles[tile].template fold<typename Objective::Total>();
        for (Index c = greatest(columns.first, columns.end() - reach); c < least(columns.end(), terms); ++c) {
            total = combine(total, term_at_column<Objective>(problem, c, coordinate_at));
        }
        tiles[tile] = Partial<Real>::of(total, tiles[tile].outside);
    }
    team.sync();
}

/// Carries out steps 4 and 5 of the tree in fold.hpp, in place, on this slice's tiles. If the row is not
/// sliced, its total ends up in tiles[0]. Otherwise its subtrees are written out for the other slices. The
/// whole team must call it, after every tile of the row has been written.
template <class Objective, class Real, class Team>
ROOKERY_FN void join_tiles(const ProblemView<Real>& problem, Index member, const Real* row,
                           Partial<Real>* tiles, Team team) {
    if constexpr (Objective::traits.form == Form::term && Objective::traits.reach > 0) {
        add_edge_terms<Objective>(problem, member, row, tiles, team);
    }
    const Range own{problem.layout.first / tile_size, problem.layout.tiles()};
    Index next = member * problem.slicing.most_subtrees;
    each_subtree(own, divide_up(problem.layout.dimensions, tile_size), [&](Index first, Index size) {
        Partial<Real>* leaves = tiles + (first - own.first);
        const Index count = least(size, own.end() - first);
        for (Index step = 1; step < count; step *= 2) {
            for (Index left = 2 * step * team.rank(); left + step < count; left += 2 * step * team.size()) {
                leaves[left] = joined_folds<Objective>(leaves[left], leaves[left + step]);
            }
            team.sync();
        }
        if (problem.slicing.sliced && team.rank() == 0) problem.slicing.own_subtrees[next++] = leaves[0];
    });
}

/// Finishes step 5, once every slice's subtrees have been gathered.
template <class Objective, class Real>
ROOKERY_FN Partial<Real> join_slices(const ProblemView<Real>& problem, Index member) {
    constexpr int deepest = 48;
    Partial<Real> waiting[deepest];
    Index sizes[deepest];
    int depth = 0;
    const Slicing<Real>& slicing = problem.slicing;
    const Index dimensions = problem.layout.dimensions;
    for (Index slice = 0; slice < slicing.slices; ++slice) {
        const Partial<Real>* next =
            slicing.all_subtrees + (slice * problem.layout.members() + member) * slicing.most_subtrees;
        each_subtree(tiles_of_slice(dimensions, slicing.slices, slice), divide_up(dimensions, tile_size),
                     [&](Index, Index size) {
                         Partial<Real> subtree = *next++;
                         for (; depth > 0 && sizes[depth - 1] == size; size *= 2)
                             subtree = joined_folds<Objective>(waiting[--depth], subtree);
                         waiting[depth] = subtree;
                         sizes[depth++] = size;
                     });
    }
    Partial<Real> total = Partial<Real>::of(Objective::Total::identity(), 0);
    while (depth > 0) total = joined_folds<Objective>(waiting[--depth], total);
    return total;
}

/// Scores a point of an objective that lists its constraints.
template <class Objective, class Real>
ROOKERY_FN Score<Real> score_with_constraints(const ProblemView<Real>& problem, BasicVector<Real> x,
                                              const ConstraintOutput<Real>& output) {
    BasicConstraints<Real> constraints = Objective::new_constraints(output);
    const Real value = Objective::value_and_constraints_at(x, problem.table(), constraints);
    return Score<Real>::of(constraints.violation(), problem.sign * value);
}

/// Scores a row. `partial` holds the fold of all its terms or the sum of all its chunks of parts, if the
/// objective has either.
template <class Objective, class Real>
ROOKERY_FN Outcome<Real> outcome_of(const ProblemView<Real>& problem, const Real* row, Partial<Real> partial,
                                    [[maybe_unused]] const ConstraintOutput<Real>& output = {}) {
    if (partial.outside != 0) return Outcome<Real>::outside();
    const auto finished = [&] {
        return Objective::finished(partial.template fold<typename Objective::Total>(),
                                   problem.layout.dimensions, problem.table());
    };
    if constexpr (Objective::traits.form == Form::term) {
        return {Score<Real>::of(0, problem.sign * finished()), true};
    } else if constexpr (Objective::traits.gives_objectives) {
        return with_vector<Objective>(problem, row, [&](BasicVector<Real> x) -> Outcome<Real> {
            BasicValues<Real> values(output.objectives, output.objective_count);
            BasicConstraints<Real> constraints = Objective::new_constraints(output);
            Objective::objectives_at(x, problem.table(), values, constraints);
            return {Score<Real>::of(constraints.violation(), 0), true};
        });
    } else if constexpr (Objective::traits.lists_constraints) {
        return with_vector<Objective>(problem, row, [&](BasicVector<Real> x) -> Outcome<Real> {
            return {score_with_constraints<Objective>(problem, x, output), true};
        });
    } else {
        return with_vector<Objective>(problem, row, [&](BasicVector<Real> x) -> Outcome<Real> {
            const bool summed = Objective::traits.form == Form::parts && problem.chunks() > 0;
            const Real value = summed ? finished() : Objective::value_at(x, problem.table());
            const Real violation = Objective::violation_at(x, problem.table());
            if (Objective::traits.constrained && output.capacity > 0) output.excesses[0] = violation;
            return {Score<Real>::of(violation, problem.sign * value), true};
        });
    }
}

}  // namespace rookery
