// The gradient of a fit's sum of squares, 2 J^T r, and Gauss and Newton's matrix, 2 J^T J. One pass over the
// residuals finds both, and the Jacobian J is never stored. Every back end uses this code.
#pragma once

#include "kernels/derivative/dual_vector.hpp"
#include "kernels/derivative/request.hpp"
#include "kernels/objective/residuals.hpp"

namespace rookery::derivative {

/// Marks a differentiated fit whose gradients come with the matrix.
template <class Objective, int Parameters>
struct LeastSquares : Objective {
    static constexpr int parameters = Parameters;
};

/// The sums that go with one thread's slopes. They are in double precision, since the matrix squares J's
/// condition.
template <class Number, int Parameters>
struct NormalSums {
    static constexpr int width = Number::width;

    /// Returns the place of slope s times the residual. Its products with the slopes of the coordinates
    /// follow. A thread that has all the slopes keeps only a triangle.
    static constexpr int start_of(int s) {
        return width == Parameters ? s * (s + 3) / 2 : s * (Parameters + 1);
    }
    static constexpr int size = width == Parameters ? width * (width + 3) / 2 : width * (Parameters + 1);

    double at[size];

    /// slope_of(j) is the residual's derivative along any coordinate.
    template <class SlopeOf>
    static ROOKERY_FN NormalSums of(const Number& residual, SlopeOf slope_of) {
        NormalSums sums;
        ROOKERY_UNROLL
        for (int s = 0; s < width; ++s)
            sums.at[start_of(s)] = double(residual.slope[s]) * double(residual.value);
        ROOKERY_UNROLL
        for (int j = 0; j < Parameters; ++j) {
            const double other = slope_of(j);
            ROOKERY_UNROLL
            for (int s = width == Parameters ? j : 0; s < width; ++s)
                sums.at[start_of(s) + 1 + j] = double(residual.slope[s]) * other;
        }
        return sums;
    }

    friend ROOKERY_FN NormalSums operator+(NormalSums a, const NormalSums& b) {
        ROOKERY_UNROLL_ON_GPU
        for (int k = 0; k < size; ++k) a.at[k] += b.at[k];
        return a;
    }
};

/// The threads of the team share out the rows of the `residual` form, and each gets the total. For the
/// `residuals` form they share out the coordinates instead, and all run the same simulation in step.
template <class Objective, class Team, class Number, class Real>
ROOKERY_FN auto sum_over_residuals(Team team, BasicVector<Number> x, BasicTable<Real> table,
                                   [[maybe_unused]] Range rows) {
    using Sums = NormalSums<Number, Objective::parameters>;
    Sums sums{};
    if constexpr (Objective::has_parts) {
        const auto of_row = [&](Index k) {
            Objective::visit_residuals(x, rows.first + k, table, [&](const FitResidual<Number>& one) {
                sums = Sums::of(one.value, [&](int j) { return one.value.slope[j]; });
            });
            return sums;
        };
        return team.fold(Sums{}, rows.count, of_row, [](const Sums& a, const Sums& b) { return a + b; });
    } else {
        Objective::visit_residuals(x, 0, table, [&](const FitResidual<Number>& one) {
            constexpr int width = Number::width;
            sums = sums + Sums::of(one.value, [&](int j) {
                       return team.of_rank(j / width, one.value.slope[j % width]);
                   });
        });
        return sums;
    }
}

/// Writes the gradient to an item's first row, and the matrix's lower triangle to the rows after it, in
/// stored units. The whole team calls it.
template <class Objective, class Team, class Real>
ROOKERY_FN void write_normal_equations(Team team, const GradientRequest<Real>& request, Index item,
                                       const Real* point) {
    using Number = typename Objective::Real;
    constexpr int count = Objective::parameters;
    const ProblemView<Real>& problem = request.problem;
    const int first = Objective::has_parts ? 0 : int(team.rank()) * Number::width;

    Real natural[count];
    ROOKERY_UNROLL
    for (int i = 0; i < count; ++i) natural[i] = problem.transform(point[i], i);
    auto directions = Directions<Number::width>::from(first);
    const auto sums = sum_over_residuals<Objective>(
        team, BasicVector<Number>(BasicVector<Real>(natural, count), directions), problem.table(),
        even_share(problem.parts, request.segments, item % request.segments));
    if (Objective::has_parts && team.rank() != 0) return;

    Real rates[count];
    ROOKERY_UNROLL_ON_GPU
    for (int i = 0; i < count; ++i) rates[i] = problem.transform.rate(point[i], i);
    Real* out = request.rows_of(item);
    ROOKERY_UNROLL_ON_GPU
    for (int s = 0; s < Number::width; ++s) {
        const int i = first + s;
        if (i >= count) break;
        const double* own = sums.at + sums.start_of(s);
        const double factor = 2 * double(rates[i]);
        out[i] = Real(factor * own[0]);
        ROOKERY_UNROLL_ON_GPU
        for (int j = 0; j < count; ++j) {
            if (j <= i) out[(1 + i) * problem.layout.stride + j] = Real(factor * own[1 + j] * rates[j]);
        }
    }
}

}  // namespace rookery::derivative
