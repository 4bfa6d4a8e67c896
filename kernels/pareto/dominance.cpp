#include "kernels/pareto/dominance.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/pareto/staircase.hpp"

namespace rookery::pareto {

std::vector<Index> non_dominated(const Matrix& points) {
    std::vector<Index> order(static_cast<std::size_t>(points.rows));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](Index a, Index b) {
        return std::ranges::lexicographical_compare(points.row(a), points.row(b));
    });
    // Only an earlier point can cover a later one, and it is no greater in the first objective.
    std::vector<Index> kept;
    Staircase last_two;
    const Index last = points.columns - 1;
    for (const Index row : order) {
        const auto covers = [&](Index other) {
            return std::ranges::equal(points.row(other), points.row(row), std::less_equal());
        };
        const double x = points(row, least<Index>(1, last));
        const double y = points(row, last);
        if (!last_two.covers(x, y)) {
            last_two.add(x, y);
        } else if (points.columns <= 3 || std::any_of(kept.rbegin(), kept.rend(), covers)) {
            continue;
        }
        kept.push_back(row);
    }
    return kept;
}

Matrix rows_of(const Matrix& points, const std::vector<Index>& rows) {
    Matrix some{0, points.columns, {}};
    for (const Index row : rows) append(some, points.row(row));
    return some;
}

void append(Matrix& points, std::span<const double> row) {
    points.cells.insert(points.cells.end(), row.begin(), row.end());
    ++points.rows;
}

Extremes Extremes::of(const Matrix& points) {
    const auto size = static_cast<std::size_t>(points.columns);
    Extremes box{std::vector(size, HUGE_VAL), std::vector(size, -HUGE_VAL)};
    for (Index row = 0; row < points.rows; ++row) {
        for (std::size_t k = 0; k < size; ++k) {
            box.low[k] = least(box.low[k], points.row(row)[k]);
            box.high[k] = greatest(box.high[k], points.row(row)[k]);
        }
    }
    return box;
}

Matrix normalised(Matrix points, const Extremes& box) {
    // A point outside the box is held to where its square is finite, and halves cannot overflow.
    constexpr double farthest = 1e100;
    for (std::size_t k = 0; double& value : points.cells) {
        const double range = box.high[k] / 2 - box.low[k] / 2;
        value = std::clamp((value / 2 - box.low[k] / 2) / (range > 0 ? range : 0.5), -farthest, farthest);
        if (++k == box.low.size()) k = 0;
    }
    return points;
}

}  // namespace rookery::pareto
