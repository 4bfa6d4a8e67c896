#include <algorithm>

#include "tests/support/rig.hpp"

namespace rookery::test {

/// The sorted values of each of three islands of four, one epoch in. The particles have no pull, and so only
/// migration changes them.
std::vector<std::vector<double>> after_an_epoch(const std::string& starts, const std::string& settings) {
    const Scratch scratch;
    const Datasets end = run_to_end(
        "problem.name=absolute problem.dimensions=1 problem.lower=0 problem.upper=99 islands.count=3 "
        "algorithm.population=4 algorithm.velocity=inertia algorithm.c1=0 algorithm.c2=0 islands.interval=5 "
        "stop.iterations=5 problem.start=" +
        scratch.write("starts", starts).string() + " " + settings);
    const std::vector<double>& values = end.at("/state/best_value");
    EXPECT_EQ(end.at("/state/best"), values);
    EXPECT_EQ(end.at("/state/position"), values);
    std::vector<std::vector<double>> islands;
    for (auto first = values.begin(); first != values.end(); first += 4)
        std::ranges::sort(islands.emplace_back(first, first + 4));
    return islands;
}

// Dealt in turn, these give the islands {10, 13, 16, 19}, {1, 2, 40, 50} and {20, 21, 22, 23}.
constexpr const char* dealt = "19\n50\n20\n10\n1\n23\n16\n2\n21\n13\n40\n22\n";

using Islands = std::vector<std::vector<double>>;

TEST(Migration, NoneLeavesTheIslandsAlone) {
    EXPECT_EQ(after_an_epoch(dealt, "islands.topology=none"),
              (Islands{{10, 13, 16, 19}, {1, 2, 40, 50}, {20, 21, 22, 23}}));
}

TEST(Migration, TheLeaderReplacesTheWorstOfEveryOtherIsland) {
    EXPECT_EQ(after_an_epoch(dealt, ""), (Islands{{1, 10, 13, 16}, {1, 2, 40, 50}, {1, 20, 21, 22}}));
    EXPECT_EQ(after_an_epoch(dealt, "islands.migrants=3"),
              (Islands{{1, 2, 10, 13}, {1, 2, 40, 50}, {1, 2, 20, 21}}));
}

TEST(Migration, ARingPassesToTheNextIslandOnlyWhatIsBetter) {
    EXPECT_EQ(after_an_epoch(dealt, "islands.topology=ring islands.migrants=2"),
              (Islands{{10, 13, 16, 19}, {1, 2, 10, 13}, {1, 2, 20, 21}}));
    EXPECT_EQ(after_an_epoch(dealt, "islands.topology=ring problem.goal=maximize"),
              (Islands{{13, 16, 19, 23}, {2, 19, 40, 50}, {21, 22, 23, 50}}));
}

TEST(Migration, AnEpochCutShortMigratesNothing) {
    EXPECT_EQ(after_an_epoch(dealt, "stop.iterations=4"), after_an_epoch(dealt, "islands.topology=none"));
}

TEST(Restart, StartsAStaleIslandAfreshAndKeepsTheBest) {
    const Scratch scratch;
    const std::string settings =
        "problem.name=sphere problem.dimensions=2 islands.count=1 algorithm.population=5 islands.interval=10 "
        "islands.restart=20 problem.start=" +
        scratch.write("start", "0 0").string();
    EXPECT_EQ(run_to_end(settings + " stop.iterations=20").at("/islands/value")[0], 0);
    const Datasets after = run_to_end(settings + " stop.iterations=21");
    EXPECT_GT(after.at("/islands/value")[0], 0);
    EXPECT_EQ(after.at("/best/value")[0], 0);
    EXPECT_THAT(after.at("/best/position"), testing::Each(0));
    EXPECT_EQ(after.at("/history/evaluations").back(), 5 * (1 + 21 + 1));
}

}  // namespace rookery::test
