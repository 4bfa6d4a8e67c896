#include "kernels/pareto/hypervolume.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <random>

#include "kernels/core/random.hpp"
#include "kernels/pareto/staircase.hpp"

namespace rookery::pareto {
namespace {

std::vector<Index> by_last_objective(const Matrix& points) {
    std::vector<Index> order(static_cast<std::size_t>(points.rows));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index row) { return points(row, points.columns - 1); });
    return order;
}

/// The points are measured from the reference, and so are negative. Each point, in the order of its last
/// value, adds the part of its base that the earlier ones do not cover, times its height (While, Bradstreet
/// and Barone 2012).
double exact_volume(const Matrix& points) {
    const Index last = points.columns - 1;
    const std::vector<Index> order = by_last_objective(points);
    Staircase bases;
    double volume = 0;
    for (auto own = order.begin(); own != order.end(); ++own) {
        const std::span<const double> point = points.row(*own);
        if (points.columns <= 3) {
            if (bases.covers(point[0], point[1])) continue;
            volume += bases.add(point[0], point[1]) * (points.columns == 3 ? -point[2] : 1);
            continue;
        }
        Matrix overlaps{own - order.begin(), last, {}};
        for (auto earlier = order.begin(); earlier != own; ++earlier) {
            for (Index k = 0; k < last; ++k)
                overlaps.cells.push_back(greatest(points(*earlier, k), points(*own, k)));
        }
        if (last > 3) overlaps = rows_of(overlaps, non_dominated(overlaps));
        double base = 1;
        for (Index k = 0; k < last; ++k) base *= -points(*own, k);
        volume += (base - exact_volume(overlaps)) * -points(*own, last);
    }
    return volume;
}

/// The region is a star around the reference, within the unit cube. So its volume is the mean, over rays to
/// random points of the cube's far faces, of a power of the part of the ray that it holds (after Deng and
/// Zhang 2019).
double estimated_volume(const Matrix& points) {
    constexpr Index batches = 16;
    constexpr std::size_t rays = 256;  // The loops over a batch of rays vectorise.
    using ByRay = std::array<double, rays>;
    std::vector<ByRay> inverses(static_cast<std::size_t>(points.columns));
    std::mt19937_64 random;  // Its sequence is fixed by the standard.
    double total = 0;
    for (Index batch = 0; batch < batches; ++batch) {
        for (ByRay& inverse : inverses) {
            for (double& part : inverse) part = -1 / (1 - Draw<double>{random()}.uniform());
        }
        for (std::size_t ray = 0; ray < rays; ++ray)
            inverses[(static_cast<std::size_t>(batch) * rays + ray) % inverses.size()][ray] = -1;
        ByRay lengths{};
        for (auto value = points.cells.begin(); value != points.cells.end();) {
            ByRay reach;
            reach.fill(1);
            for (const ByRay& inverse : inverses) {
                const double own = *value++;
                for (std::size_t ray = 0; ray < rays; ++ray)
                    reach[ray] = least(reach[ray], own * inverse[ray]);
            }
            for (std::size_t ray = 0; ray < rays; ++ray) lengths[ray] = greatest(lengths[ray], reach[ray]);
        }
        for (const double length : lengths) {
            double power = 1;
            for (Index k = 0; k < points.columns; ++k) power *= length;
            total += power;
        }
    }
    return total / (batches * rays);
}

}  // namespace

double hypervolume(const Matrix& points, std::span<const double> reference, Index most_points) {
    const bool is_exact = points.columns <= 3 || (points.columns <= 5 && most_points <= 500);
    Matrix inside{0, points.columns, {}};
    for (Index row = 0; row < points.rows; ++row) {
        if (std::ranges::equal(points.row(row), reference, std::less())) append(inside, points.row(row));
    }
    if (inside.rows == 0) return 0;
    // The estimate is good only if the objectives have like ranges.
    Extremes box = Extremes::of(inside);
    box.high.assign(reference.begin(), reference.end());
    inside = normalised(std::move(inside), box);
    for (double& value : inside.cells) value -= 1;
    double volume = is_exact ? exact_volume(inside) : estimated_volume(inside);
    for (std::size_t k = 0; k < reference.size(); ++k) volume *= box.high[k] - box.low[k];
    return math::at_most(volume, std::numeric_limits<double>::max());
}

}  // namespace rookery::pareto
