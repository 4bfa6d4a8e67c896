// The gradient of an objective file of any form. Every back end uses this code. `Objective` describes the
// file's second compilation, which problem/wrapping.hpp writes.
#pragma once

#include "kernels/derivative/dual_math.hpp"
#include "kernels/derivative/dual_vector.hpp"
#include "kernels/derivative/normal_equations.hpp"
#include "kernels/derivative/term_gradient.hpp"
#include "kernels/objective/scope.hpp"

namespace rookery::derivative {

/// Writes the gradient of function(x) to `out`, with one pass for every few coordinates.
template <class Number, class Team, class Real, class Function>
ROOKERY_FN void write_whole_gradient(Team team, BasicVector<Real> x, Function function, Real* out) {
    constexpr int width = Number::width;
    for (Index first = team.rank() * width; first < x.size(); first += team.size() * width) {
        auto directions = Directions<width>::from(int(first));
        const Number y = function(BasicVector<Number>(x, directions));
        for (int s = 0; s < width; ++s) {
            if (first + s < x.size()) out[first + s] = y.slope[s];
        }
    }
}

/// Adds the gradient of the sum of some parts to `out`, and returns this thread's share of that sum. A part
/// that reads more coordinates than a pass can follow is computed again for each run of them.
template <class Objective, class Team, class Real>
ROOKERY_FN Real add_part_gradients(Team team, BasicVector<Real> x, BasicTable<Real> table, Range parts,
                                   Real* out) {
    using Number = typename Objective::Real;
    using Pass = Directions<Number::width>;
    Real sum = 0;
    for (Index first = parts.first; first < parts.end(); first += team.size()) {
        const Index part = first + team.rank();
        Pass pass = Pass::open();
        for (bool is_open = true, has_work = part < parts.end(); team.any(has_work); is_open = false) {
            const Number y =
                has_work ? Objective::part_at(BasicVector<Number>(x, pass), part, table) : Number(0);
            const bool counts = has_work && (!is_open || pass.next == Pass::nowhere);
            int next = pass.next;
            ROOKERY_UNROLL
            for (int s = 0; s < Number::width; ++s) {
                const int i = pass.coordinates[s];
                team.add_at(out, counts && i < x.size() ? i : -1, y.slope[s]);
                if (is_open && !counts) next = least(next, i);
            }
            if (is_open) sum += y.value;
            has_work = has_work && next != Pass::nowhere;
            if (has_work) pass = Pass::from(next);
        }
    }
    return sum;
}

/// Writes the gradient in natural units to `out`, which holds zeros, and returns a factor that it still
/// lacks.
template <class Objective, class Team, class Real>
ROOKERY_FN Real differentiate(Team team, const GradientRequest<Real>& request, BasicVector<Real> x,
                              [[maybe_unused]] Index segment, bool is_feasible, Real* out) {
    using Number = typename Objective::Real;
    const ProblemView<Real>& problem = request.problem;
    const BasicTable<Real> table = problem.table();
    if constexpr (!is_dual<Number>) {
        // The file's own gradient says nothing of the violation.
        if (team.rank() == 0 && is_feasible) Objective::given_gradient(x, table, {out, x.size()});
    } else if (Objective::constrained && !is_feasible) {
        const auto violation = [&](BasicVector<Number> at) { return Objective::violation_at(at, table); };
        if (segment == 0) write_whole_gradient<Number>(team, x, violation, out);
        return 1;
    } else if constexpr (Objective::has_terms) {
        add_term_gradient<Objective>(team, x, table, out);
    } else if constexpr (Objective::has_parts) {
        const Range parts = even_share(problem.parts, request.segments, segment);
        const Real total = team.sum(add_part_gradients<Objective>(team, x, table, parts, out));
        if constexpr (Objective::has_finish)
            return problem.sign * finish_rate<Objective>(&total, 0, x.size(), table);
    } else {
        const auto value = [&](BasicVector<Number> at) { return Objective::value_at(at, table); };
        write_whole_gradient<Number>(team, x, value, out);
    }
    return problem.sign;
}

/// Serves one item of a request. The whole team calls it.
template <class Objective, class Team, class Real>
ROOKERY_FN void write_gradient(Team team, const GradientRequest<Real>& request, Index item) {
    const ProblemView<Real>& problem = request.problem;
    const Index point = item / request.segments;
    if (!request.wants(point)) return;
    const Real* row = request.points + point * problem.layout.stride;
    Real* out = request.rows_of(item);
    for (Index i = team.rank(); i < problem.layout.dimensions; i += team.size()) out[i] = 0;
    team.sync();
    const Real factor = with_vector<Objective>(problem, row, [&](BasicVector<Real> x) {
        return differentiate<Objective>(team, request, x, item % request.segments,
                                        request.scores[point].feasible(), out);
    });
    team.sync();
    for (Index i = team.rank(); i < problem.layout.dimensions; i += team.size())
        out[i] *= factor * problem.transform.rate(row[i], i);
}

template <class Objective, class Team, class Real>
requires requires { Objective::parameters; }
ROOKERY_FN void write_gradient(Team team, const GradientRequest<Real>& request, Index item) {
    const Index point = item / request.segments;
    if (request.wants(point))
        write_normal_equations<Objective>(team, request, item,
                                          request.points + point * request.problem.layout.stride);
}

}  // namespace rookery::derivative
