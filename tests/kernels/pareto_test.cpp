#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "kernels/pareto/hypervolume.hpp"
#include "kernels/pareto/thinning.hpp"

namespace rookery::test {
namespace {

Matrix whole_points(Index rows, Index objectives, unsigned levels, unsigned seed) {
    std::mt19937 random(seed);
    Matrix points{rows, objectives, {}};
    while (std::ssize(points.cells) < rows * objectives)
        points.cells.push_back(static_cast<double>(random() % levels));
    return points;
}

bool is_no_worse(std::span<const double> a, std::span<const double> b) {
    return std::ranges::equal(a, b, std::less_equal());
}

/// Counts the unit cubes below the reference (side, side, ...) whose least corner some point covers.
double covered_cubes(const Matrix& points, int side) {
    std::vector<double> corner(static_cast<std::size_t>(points.columns));
    double count = 0;
    for (std::size_t carried = 0; carried < corner.size();) {
        bool is_covered = false;
        for (Index row = 0; row < points.rows && !is_covered; ++row)
            is_covered = is_no_worse(points.row(row), corner);
        count += is_covered ? 1 : 0;
        for (carried = 0; carried < corner.size() && ++corner[carried] == side; ++carried)
            corner[carried] = 0;
    }
    return count;
}

}  // namespace

TEST(Pareto, KeepsTheFirstOfEachPointThatNoneDominates) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Matrix points = whole_points(60, 2 + seed % 5, 3 + seed, seed);
        std::vector<Index> expected;
        for (Index row = 0; row < points.rows; ++row) {
            bool is_beaten = false;
            for (Index other = 0; other < points.rows; ++other) {
                is_beaten |= is_no_worse(points.row(other), points.row(row)) &&
                             (other < row || !is_no_worse(points.row(row), points.row(other)));
            }
            if (!is_beaten) expected.push_back(row);
        }
        EXPECT_THAT(pareto::non_dominated(points), testing::UnorderedElementsAreArray(expected)) << seed;
    }
}

// Some points lie on the reference or beyond it.
TEST(Pareto, HypervolumeCountsTheCoveredCubes) {
    constexpr int side = 5;
    for (unsigned seed = 0; seed < 30; ++seed) {
        const Matrix points = whole_points(5 + 3 * seed, 2 + seed % 6, side + 2, seed);
        const double expected = covered_cubes(points, side);
        const std::vector<double> reference(static_cast<std::size_t>(points.columns), side);
        const double tolerance = points.columns <= 5 ? 1e-12 : 0.05;
        EXPECT_NEAR(pareto::hypervolume(points, reference, points.rows), expected, tolerance * expected)
            << seed;
        EXPECT_NEAR(pareto::hypervolume(points, reference, 10'000), expected, 0.05 * expected) << seed;
    }
}

TEST(Pareto, ThinningKeepsTheEndsAndEvensOutTheGaps) {
    constexpr Index most = 21;
    Matrix line{0, 2, {}};
    for (int k = 0; k <= 1000; ++k) {
        const double x = std::pow(k / 1000.0, 3);
        pareto::append(line, std::vector{x, 1e6 * (1 - x)});
    }
    const Matrix kept = pareto::rows_of(line, pareto::thinned_front(line, most));
    ASSERT_EQ(kept.rows, most);
    EXPECT_EQ(kept(0, 0), 0);
    EXPECT_EQ(kept(most - 1, 0), 1);
    for (Index row = 1; row < most; ++row) EXPECT_NEAR(kept(row, 0) - kept(row - 1, 0), 0.05, 0.03);
}

TEST(Pareto, ThinningDropsAStrayThatIsBarelyUndominated) {
    Matrix plane{0, 3, {}};
    for (int a = 0; a <= 6; ++a) {
        for (int b = 0; a + b <= 6; ++b)
            pareto::append(plane, std::vector<double>{1.0 * a, 1.0 * b, 6.0 - a - b});
    }
    const Index stray = plane.rows;
    pareto::append(plane, std::vector{1 - 1e-6, 1 - 1e-6, 6 - 1e-6});
    EXPECT_THAT(pareto::non_dominated(plane), testing::Contains(stray));
    EXPECT_THAT(pareto::thinned_front(plane, 20), testing::Not(testing::Contains(stray)));
}

}  // namespace rookery::test
