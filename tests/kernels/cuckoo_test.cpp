#include <numeric>
#include <random>

#include "kernels/algorithms/cuckoo/eggs.hpp"
#include "kernels/algorithms/cuckoo/goal.hpp"
#include "kernels/algorithms/cuckoo/k_means.hpp"
#include "kernels/cpu/launchers.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {
namespace cuckoos {

using namespace cuckoo;
using testing::DoubleNear;
using testing::ElementsAre;

/// One island in [0, 100]^2, whose cuckoos have the given positions and values, and may lay three eggs each.
struct Island {
    struct Cuckoo {
        double x, y, value;
    };

    explicit Island(const std::vector<Cuckoo>& cuckoos, Index cap = 0, int clusters = 2)
        : population(greatest<Index>(cap, std::ssize(cuckoos))),
          layout{2, 0, 2, 2, population, 0, 1},
          state{std::ssize(cuckoos), 0, 1, 0, 0, 0},
          k_means(backend, layout, Coordinates(0.0), Coordinates(100.0), clusters) {
        backend.commit();
        for (std::size_t k = 0; k < cuckoos.size(); ++k) {
            rows[2 * k] = cuckoos[k].x;
            rows[2 * k + 1] = cuckoos[k].y;
            member_states[k].score = {0, cuckoos[k].value};
        }
    }

    Habitat<double> habitat() {
        return {layout,
                {rows.data(), 2, 2 * population, member_states.data()},
                eggs.data(),
                &state,
                counts.data(),
                pool.data(),
                ranking.data(),
                3,
                0.25};
    }

    LayEggs<double> lay(Index least_eggs = 3, double alpha = 0) {
        ProblemView<double> problem{};
        problem.layout = layout;
        problem.layout.population = 3 * population;
        problem.bounds = bounds;
        return {{},           problem,
                {1, 1},       {habitat(), least_eggs, alpha, spreads.data(), buckets.data(), 4096},
                plans.data(), &unscored};
    }

    void plan(const LayEggs<double>& eggs_to_lay) {
        for (Index k = 0; k < population; ++k)
            CountEggs<double>{eggs_to_lay.laying, {1, 1}, next_states.data()}(k);
        cpu::Scan(backend, population)(counts.data(), {0, 1});
        for (Index k = 0; k < 3 * population; ++k) PlanEggs<double>{eggs_to_lay}(k);
    }

    void rank() { cpu::Sort(backend, 1, 4 * population, population)(pool.data(), ranking.data(), {0, 1}); }

    /// With no egg scored, and the island full, the cuckoos themselves survive.
    std::vector<int> cluster(Index rounds, double tolerance = 0) {
        plan(lay());
        rank();
        k_means.run(habitat(), bounds, rounds, spreads.data(), {0, 1});
        ChooseGoal<double>{k_means.view(habitat()), tolerance, &unscored}(SingleThread{}, 0, nullptr);
        std::vector<int> clusters(size());
        for (Index k = 0; k < population; ++k)
            clusters[habitat().ranked(0, k).place] = k_means.view(habitat()).survivors[k].cluster;
        return clusters;
    }

    std::size_t size() const { return static_cast<std::size_t>(population); }

    cpu::Backend backend{1, cpu::Simd::baseline};
    Index population;
    Layout layout;
    IslandState<double> state;
    KMeans<double, cpu::Backend> k_means;
    Box<double> bounds{{nullptr, 0, false}, {nullptr, 100, false}};
    std::vector<double> rows = std::vector<double>(4 * size());
    std::vector<double> eggs = std::vector<double>(6 * size());
    std::vector<double> spreads{0.1, 0.1};
    std::vector<MemberState<double>> member_states{size(), {Score<double>::worst(), 0, 0}};
    std::vector<MemberState<double>> next_states{size()};
    std::vector<Word64> counts = std::vector<Word64>(size());
    std::vector<SortKey> pool{4 * size()};
    std::vector<SortKey> ranking{4 * size()};
    std::vector<EggPlan<double>> plans{3 * size()};
    std::vector<Bucket> buckets{4096};
    Word64 unscored = 0;
};

Coordinate<double> drawn(double r) { return {0, 0, 100, {static_cast<Word64>(r * 0x1p64)}, {}}; }

TEST(Cuckoo, EggCountsAreEvenlyDrawnAndScannedIntoSlots) {
    Island island(std::vector<Island::Cuckoo>(600, {50, 50, 1}), 640);
    island.plan(island.lay(1));
    const EggCount total = island.habitat().total(0);
    EXPECT_EQ(total.cuckoos(), 600);
    std::vector<int> laid(600);
    for (Index egg = 0; egg < total.eggs(); ++egg)
        ++laid.at(static_cast<std::size_t>(island.plans[static_cast<std::size_t>(egg)].parent));
    for (const int eggs : {1, 2, 3})
        EXPECT_NEAR(static_cast<double>(std::ranges::count(laid, eggs)), 200, 40);
    EXPECT_EQ(std::ranges::count(laid, 0), 0);
    EXPECT_EQ(island.state.duplicates, 0U);
}

TEST(Cuckoo, AnEggLiesWithinItsRadius) {
    Island island({{50, 50, 1}, {60, 60, 2}, {70, 70, 3}, {80, 80, 4}});
    island.plan(island.lay());
    EXPECT_EQ(island.lay(3, 5).laying.radius_factor(0, 3), 5 * 3.0 / 12);
    island.state.gain = 0.5;
    EXPECT_EQ(island.lay().laying.radius_factor(0, 2), 0.5 * 2 / 3);  // Two eggs, where the mean is three.
    EXPECT_EQ(Laying<double>::position(drawn(0.75), 50, 0.25, 0.5), 56.25);
    EXPECT_EQ(Laying<double>::position(drawn(0), 50, 0.25, 0.5), 37.5);
    EXPECT_EQ(Laying<double>::position(drawn(0), 5, 0.25, 0.5), 0);
}

TEST(Cuckoo, OnlyTheFirstOfEqualEggsIsLaid) {
    Island island({{50, 50, 1}, {50, 60, 2}, {50, 50, 3}});
    island.spreads = {0, 0};
    const LayEggs<double> lay = island.lay();
    island.plan(lay);
    std::vector<Index> active;
    for (Index egg = 0; egg < 9; ++egg) {
        if (lay.active(egg)) active.push_back(egg);
    }
    EXPECT_THAT(active, ElementsAre(0, 3));
    EXPECT_EQ(island.habitat().distinct_eggs(0), 2);
}

TEST(Cuckoo, TheWorstAreKilledAndTheBestSurviveUpToTheCap) {
    for (const Index cap : {20, 4}) {
        Island island({{10, 10, 5}, {20, 20, 2}, {30, 30, 30}}, cap);
        const LayEggs<double> lay = island.lay();
        island.plan(lay);
        for (Index egg = 0; egg < 9; ++egg) lay.accept(egg, {{egg == 8 ? 1.0 : 0.0, double(9 - egg)}, true});
        island.rank();
        std::vector<Index> places;  // Eggs count on from 100.
        for (Index rank = 0; rank < island.habitat().survivors(0); ++rank) {
            const Index place = island.habitat().ranked(0, rank).place;
            places.push_back(place < cap ? place : place - cap + 100);
        }
        std::vector<Index> expected{1,   107, 106, 105, 0,
                                    104, 103, 102, 101, 100};  // Two of nine eggs' worth die.
        expected.resize(static_cast<std::size_t>(least<Index>(cap, 10)));
        EXPECT_EQ(places, expected);
    }
}

TEST(Cuckoo, TheGoalIsTheBestOfTheClusterWithTheBestMean) {
    Island island({{10, 10, 1}, {12, 10, 20}, {90, 90, 3}, {90, 94, 2}});
    EXPECT_THAT(island.cluster(2), ElementsAre(1, 1, 0, 0));
    EXPECT_EQ(island.habitat().ranked(0, island.state.goal).place, 3U);
    const Clustering<double> found = island.k_means.view(island.habitat());
    EXPECT_THAT(std::span(found.centres, 4),
                testing::Pointwise(DoubleNear(1e-12), std::vector{90.0, 92.0, 11.0, 10.0}));
    EXPECT_NEAR(found.variances[1], 0.1683, 1e-12);  // Of 0.1, 0.1, 0.9 and 0.94.
    EXPECT_NEAR(island.spreads[1], std::sqrt(0.009 + 0.01683), 1e-12);
    EXPECT_EQ(island.state.converged, 0);
    EXPECT_EQ(island.state.gain, 0.9);
}

TEST(Cuckoo, KMeansFindsPlantedClusters) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> noise(-3, 3);
    for (const int planted : {3, 5, 11}) {
        std::vector<Island::Cuckoo> cuckoos;
        for (int k = 0; k < 37 * planted; ++k) {
            const int column = k % planted % 4, row = k % planted / 4;
            cuckoos.push_back({10 + 25 * column + noise(random), 10 + 35 * row + noise(random),
                               k % planted + noise(random) / 5});
        }
        const std::vector<int> clusters = Island(cuckoos, 0, planted).cluster(3);
        for (int k = 0; k < 37 * planted; ++k) EXPECT_EQ(clusters[static_cast<std::size_t>(k)], k % planted);
    }
}

TEST(Cuckoo, ACollapsedIslandHasEmptyClustersAndHasConverged) {
    std::vector<Island::Cuckoo> cuckoos(20, {40, 40, 7});
    Island collapsed(cuckoos, 0, 5);
    EXPECT_THAT(collapsed.cluster(2), testing::Each(0));
    EXPECT_EQ(collapsed.state.converged, 1);
    for (const auto& [strays, tolerance, converged] :
         {std::tuple{1, 0.0, 1}, {2, 0.0, 0}, {2, 0.03, 1}, {2, 0.02, 0}}) {
        cuckoos.assign(20, {40, 40, 7});
        std::fill_n(cuckoos.begin(), strays, Island::Cuckoo{90, 40, 1});  // Two make a variance of 0.0225.
        Island island(cuckoos, 0, 3);
        island.cluster(2, tolerance);
        EXPECT_EQ(island.state.converged, converged) << strays << " " << tolerance;
    }
}

TEST(Cuckoo, ASurvivorMovesTowardTheGoalAndTheBestStays) {
    Island island({{10, 10, 1}, {12, 10, 20}, {90, 90, 3}, {90, 94, 2}});
    island.cluster(2);
    MoveToGoal<double> migrate{
        {}, {},      {1, 1}, island.habitat(), island.k_means.view(island.habitat()).survivors,
        2,  nullptr, nullptr};
    migrate.problem.layout = island.layout;
    const auto moved = [&](Index rank, double r) {
        const auto row = migrate.open(rank);
        double out[1];
        migrate.step(row, drawn(r), {row.in[0][0], row.in[1][0]}, out);
        return out[0];
    };
    EXPECT_EQ(moved(3, 0.25), 51);
    EXPECT_EQ(moved(3, 0.75), 100);
    EXPECT_EQ(moved(0, 0.75), 10);
}

TEST(Cuckoo, ThePopulationGrowsToItsCapAndEveryScoreIsCounted) {
    const std::string settings =
        "algorithm.name=cuckoo problem.name=sphere problem.dimensions=20 islands.count=1 "
        "algorithm.population=50 "
        "algorithm.least_eggs=2 algorithm.most_eggs=2 stop.iterations=";
    const std::pair<int, int> sizes_and_evaluations[] = {{5, 5}, {14, 29}, {40, 97}, {50, 227}};
    for (int iterations = 0; iterations < 4; ++iterations) {
        const Datasets run = run_to_end(settings + std::to_string(iterations));
        EXPECT_THAT(run.at("/state/size"), ElementsAre(sizes_and_evaluations[iterations].first));
        EXPECT_THAT(run.at("/state/evaluations"), ElementsAre(sizes_and_evaluations[iterations].second));
    }
}

}  // namespace cuckoos
}  // namespace rookery::test
