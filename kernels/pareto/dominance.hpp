// In this folder, a set of points is a matrix with a row of finite values for each. Every objective is
// minimised.
#pragma once

#include "kernels/problem/problem.hpp"

namespace rookery::pareto {

/// Returns the rows that no other dominates, in lexicographic order. Of equal rows it keeps the first.
std::vector<Index> non_dominated(const Matrix& points);

Matrix rows_of(const Matrix& points, const std::vector<Index>& rows);

void append(Matrix& points, std::span<const double> row);

/// The smallest box around some points.
struct Extremes {
    std::vector<double> low;
    std::vector<double> high;

    static Extremes of(const Matrix& points);
};

/// Maps the box to the unit cube. An objective whose sides are equal is only shifted.
Matrix normalised(Matrix points, const Extremes& box);

}  // namespace rookery::pareto
