#include <set>

#include "kernels/algorithms/pso/options.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

/// r1 = 1/2 and r2 = 1/4 in the box [-10, 10], where a redraw lands on 5.
constexpr Coordinate<double> scripted{0, -10, 10, {0x4000000080000000}, {0xc000000000000000}};

pso::Options pso_options(const std::string& settings) {
    return pso::options_of(config_of("problem.name=sphere problem.dimensions=1 " + settings).parameters);
}

std::pair<double, double> moved(const std::string& settings, pso::Motion<double> from, double best,
                                double guide) {
    const pso::Rule<double> rule = pso_options(settings).rule;
    const pso::Motion<double> to = rule.move(from, best, guide, rule.inertia(1), scripted);
    return {to.position, to.velocity};
}

TEST(PsoRule, ConstrictionScalesTheWholeVelocity) {
    const double velocity = 0.7298437881283576 * (2 + 2.05 * 0.5 * (3 - 1) + 2.05 * 0.25 * (-3 - 1));
    EXPECT_THAT(moved("", {1, 2}, 3, -3),
                testing::Pair(testing::DoubleEq(1 + velocity), testing::DoubleEq(velocity)));
}

TEST(PsoRule, InertiaScalesTheOldVelocityAlone) {
    const std::string rule =
        "algorithm.velocity=inertia algorithm.inertia=0.5 algorithm.c1=2 algorithm.c2=1 ";
    EXPECT_THAT(moved(rule, {1, 2}, 3, -3), testing::Pair(3, 2));
    EXPECT_THAT(moved(rule + "algorithm.velocity_limit=0.05", {1, 2}, 3, -3), testing::Pair(2, 1));
    EXPECT_THAT(moved(rule + "algorithm.velocity_limit=0.05", {1, -9}, 1, 1), testing::Pair(0, -1));
}

TEST(PsoRule, InertiaFallsLinearlyAndThenStays) {
    const auto rule = pso_options(
                          "algorithm.velocity=inertia algorithm.inertia=1 algorithm.final_inertia=0.5 "
                          "algorithm.inertia_iterations=4")
                          .rule;
    EXPECT_EQ(rule.inertia(1), 1);
    EXPECT_EQ(rule.inertia(3), 0.75);
    EXPECT_EQ(rule.inertia(5), 0.5);
    EXPECT_EQ(rule.inertia(500), 0.5);
}

TEST(PsoRule, TreatsABoundInFourWays) {
    const std::string coasting = "algorithm.velocity=inertia algorithm.inertia=1 algorithm.boundary=";
    EXPECT_THAT(moved(coasting + "clamp", {9, 4}, 9, 9), testing::Pair(10, 0));
    EXPECT_THAT(moved(coasting + "reflect", {9, 4}, 9, 9), testing::Pair(7, -4));
    EXPECT_THAT(moved(coasting + "reflect", {-9, -99}, -9, -9), testing::Pair(10, 99));
    EXPECT_THAT(moved(coasting + "random", {9, 4}, 9, 9), testing::Pair(5, 0));
    EXPECT_THAT(moved(coasting + "random", {9, 1}, 9, 9), testing::Pair(10, 1));
    EXPECT_THAT(moved(coasting + "fly", {9, 4}, 9, 9), testing::Pair(13, 4));
}

std::set<Index> informants(const std::string& settings, Index particle, Index iteration = 1) {
    std::set<Index> transformed;
    pso_options("algorithm.population=10 " + settings)
        .neighbourhood.guide<true>(particle, Index{10}, particle, {1, iteration}, [&](Index other) {
            transformed.insert(other);
            return Score<double>{};
        });
    return transformed;
}

TEST(PsoNeighbourhood, HoldsWhomItShould) {
    using testing::ElementsAre;
    EXPECT_THAT(informants("", 0), ElementsAre(0, 1, 9));
    EXPECT_THAT(informants("algorithm.neighbours=2", 9), ElementsAre(0, 1, 7, 8, 9));
    EXPECT_EQ(informants("algorithm.neighbours=99", 3).size(), 10);
    EXPECT_THAT(informants("algorithm.topology=von-neumann", 1), ElementsAre(0, 1, 2, 4, 8));

    std::set<Index> ever;
    for (Index iteration = 1; iteration < 50; ++iteration) {
        const std::set<Index> now = informants("algorithm.topology=random", 4, iteration);
        EXPECT_TRUE(now.contains(4) && now.size() <= 4);
        ever.insert(now.begin(), now.end());
    }
    EXPECT_THAT(ever, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
}

/// The textbook loop on the sphere in [-100, 100]: it copies its bests, and shares only the random numbers.
struct TextbookSwarm {
    static constexpr std::size_t size = 7;
    static constexpr std::size_t dimensions = 3;

    std::vector<double> x;
    std::vector<double> v;
    std::vector<double> p;

    static double value(const std::vector<double>& points, std::size_t i) {
        double sum = 0;
        for (std::size_t j = 0; j < dimensions; ++j) sum += math::square(points[i * dimensions + j]);
        return sum;
    }

    std::size_t guide(std::size_t i, bool global) const {
        std::size_t best = i;
        for (std::size_t other = 0; other < size; ++other) {
            const bool transformed = global || other == (i + 1) % size || i == (other + 1) % size;
            if (transformed && value(p, other) < value(p, best)) best = other;
        }
        return best;
    }

    void iterate(Index iteration, bool global) {
        for (std::size_t at = 0; at < x.size(); ++at) {
            const std::size_t i = at / dimensions;
            const std::size_t j = at % dimensions;
            const auto block = RandomKey{1, iteration}.block(Purpose::pso_pull, 2 * Index(i) + Index(j) / 2);
            const auto draw = Draw<double>::of(block, static_cast<int>(j % 2));
            const double g = p[guide(i, global) * dimensions + j];
            v[at] = 0.7298437881283576 *
                    (v[at] + 2.05 * draw.first(1) * (p[at] - x[at]) + 2.05 * draw.second(1) * (g - x[at]));
            x[at] += v[at];
            if (std::abs(x[at]) > 100) std::tie(x[at], v[at]) = std::pair(std::copysign(100, x[at]), 0);
        }
        for (std::size_t i = 0; i < size; ++i) {
            if (value(x, i) < value(p, i)) std::copy_n(&x[i * dimensions], dimensions, &p[i * dimensions]);
        }
    }
};

TEST(Pso, FollowsTheTextbookLoop) {
    for (const std::string topology : {"ring", "global"}) {
        const std::string settings =
            "problem.name=sphere problem.dimensions=3 algorithm.population=7 islands.count=1 "
            "algorithm.first_velocity=random algorithm.topology=" +
            topology;
        const Datasets start = run_to_end(settings + " stop.iterations=0");
        TextbookSwarm swarm{start.at("/state/position"), start.at("/state/velocity"),
                            start.at("/state/position")};
        for (Index iteration = 1; iteration <= 30; ++iteration)
            swarm.iterate(iteration, topology == "global");

        const Datasets end = run_to_end(settings + " stop.iterations=30");
        const auto near = testing::DoubleNear(1e-8);
        EXPECT_THAT(end.at("/state/position"), testing::Pointwise(near, swarm.x)) << topology;
        EXPECT_THAT(end.at("/state/velocity"), testing::Pointwise(near, swarm.v)) << topology;
        EXPECT_THAT(end.at("/state/best"), testing::Pointwise(near, swarm.p)) << topology;
    }
}

TEST(Pso, StartsInTheStartBoxWithAZeroOrRandomVelocity) {
    using testing::AllOf, testing::Each, testing::Ge, testing::Le;
    const std::string settings =
        "problem.name=sphere problem.dimensions=9 problem.start_lower=50 stop.iterations=0";
    const Datasets still = run_to_end(settings);
    EXPECT_THAT(still.at("/state/position"), Each(AllOf(Ge(50), Le(100))));
    EXPECT_THAT(still.at("/state/velocity"), Each(0));
    EXPECT_THAT(run_to_end(settings + " algorithm.first_velocity=random").at("/state/velocity"),
                AllOf(Each(AllOf(Ge(-100), Le(25), testing::Ne(0))), testing::Contains(Le(-75))));
}

}  // namespace rookery::test
