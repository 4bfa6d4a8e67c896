#include "src/config/config.hpp"

#include "tests/support/rig.hpp"

namespace rookery::test {

TEST(Config, ReadsAFileUnderItsOverridesWithPathsRelativeToIt) {
    const Scratch scratch;
    scratch.write("low bounds.csv", "-1,-2\n");
    const auto file =
        scratch.write("run.toml",
                      "\xef\xbb\xbfseed = 5\r\n[problem]\r\nname = \"Sphere\"\r\ndimensions = 2\r\n"
                      "lower = \"low bounds.csv\"\r\nupper = [3, 4.5]\r\n[stop]\r\niterations = 7\r\n");
    const Config config =
        resolve(gather_entries(file, {"stop.iterations=1e3", "algorithm.topology=von_neumann"}));
    EXPECT_EQ(config.seed, 5);
    EXPECT_EQ(config.problem.lower[1], -2);
    EXPECT_EQ(config.problem.upper[1], 4.5);
    EXPECT_EQ(config.stop.iteration_limit(), 1000);
    EXPECT_EQ(config.parameters.text("algorithm.topology"), "von-neumann");
}

TEST(Config, ItsResolvedTomlResolvesToItself) {
    const Config config = config_of(
        "problem.name=ackley problem.lower=[0.1,1e-300] seed=18446744073709551615 "
        "problem.shift=random stop.target=-0.5 compute.threads=3 output.file=a.h5");
    EXPECT_EQ(config.seed, ~Word64{0});
    const Config again = resolve(parse_entries(config.saved_toml(), "saved", ""));
    Parameters saved = config.parameters;
    saved.erase("compute.threads");
    saved.erase("output.file");
    EXPECT_EQ(again.parameters.all(), saved.all());
}

TEST(Config, TheDefaultBudgetYieldsToAnyOther) {
    const std::string sphere = "problem.name=sphere problem.dimensions=2 ";
    EXPECT_EQ(config_of(sphere + "stop.target=0").stop.iteration_limit(), 1000);
    EXPECT_GT(config_of(sphere + "stop.seconds=1").stop.iteration_limit(), Index{1} << 50);
    EXPECT_GE(config_of(sphere + "stop.evaluations=1e7").stop.iteration_limit(), 10'000'000 / 400);
    EXPECT_EQ(config_of(sphere).island_count(), 8);
}

TEST(Config, TheOptimumIsKnownOnlyWhereTheSearchCanReachIt) {
    const std::string sphere = "problem.name=sphere problem.dimensions=2 ";
    EXPECT_EQ(config_of(sphere).problem.optimum, 0);
    EXPECT_EQ(config_of(sphere + "problem.lower=10").problem.optimum, std::nullopt);
    EXPECT_EQ(config_of(sphere + "problem.goal=maximize").problem.optimum, std::nullopt);
    EXPECT_EQ(config_of(sphere + "problem.name=schwefel problem.upper=900").problem.optimum, std::nullopt);
}

TEST(Config, BadInputNamesTheKeyAndTheRule) {
    for (const auto& [setting, words] : std::vector<std::pair<std::string, std::string>>{
             {"problem.dimension=3", "the nearest is problem.dimensions"},
             {"population=3", "the nearest is algorithm.population"},
             {"stop.iter=3", "the nearest is stop.iterations"},
             {"Algorithm.Topolgy=ring", "the nearest is algorithm.topology"},
             {"problem.name=rastrign", "the nearest is rastrigin"},
             {"problem.dimensions=many", "problem.dimensions = \"many\" is not a whole number"},
             {"problem.dimensions=2.5", "is not a whole number"},
             {"problem.dimensions=0", "below its least value, 1"},
             {"problem.dimensions=99999999999999999999", "does not fit in 64 bits"},
             {"problem.dimensions=4e18", "past what 64-bit offsets can address"},
             {"seed=-1", "seed = -1 is not a whole number from 0"},
             {"seed=18446744073709551616", "is not a whole number from 0"},
             {"stop.target=nan", "stop.target = nan is not finite"},
             {"stop.seconds=[1]", "stop.seconds = a list of 1 is not a number"},
             {"output.state=perhaps", "is not true or false"},
             {"output.file=", "is not a file name"},
             {"problem.lower=[0,1,2]", "problem.lower has 3 numbers, but problem.dimensions = 2"},
             {"problem.lower=[0,x]", "is not a list like"},
             {"problem.lower=[0,101]", "problem.lower = 101 is above problem.upper = 100 in coordinate 1"},
             {"problem.upper=1e38 compute.precision=single", "problem.upper = 1e+38 is past"},
             {"problem.start_upper=101", "problem.start_upper = 101 is above problem.upper"},
             {"problem.shift=/no/such/file", "problem.shift: cannot read /no/such/file"},
             {"problem.name=schwefel problem.shift=random", "does not apply to schwefel"},
             {"algorithm.population=1", "pso needs at least 2"},
             {"algorithm.c1=1", "is below the 4 that constriction needs"},
             {"algorithm.inertia=0.7", "has no effect without algorithm.velocity = inertia"},
             {"islands.migrants=80", "islands.migrants = 80 exceeds algorithm.population = 50"},
             {"stop.evaluations=399", "less than the 400"},
             {"problem.lower=1,2", "is not a list like"},
             {"algorithm.topology=global algorithm.neighbours=2", "algorithm.neighbours has no effect"},
             {"algorithm.tournament=2", "is a key of de, but algorithm.name = pso"},
             {"problem.source=a.cpp", "problem.name and problem.source are both set"},
             {"problem.constants.k=2", "problem.constants.k goes with problem.source"},
             {"problem.names=a,b,c", "problem.names has 3 names"},
             {"problem.names=[a,a]", "comes twice"},
             {"problem.integers=2", "indices run from 0 to 1"},
             {"problem.integers=[n]", "is not in problem.names"},
             {"problem.integers=0,1 problem.lower=0.2 problem.upper=0.8", "hold no integer"},
             {"problem.log=[1]", "a log scale needs one above 0"},
             {"=3", "is not of the form KEY=VALUE"}}) {
        EXPECT_THAT(complaint([&setting = setting] {
                        config_of("problem.name=sphere problem.dimensions=2 " + setting);
                    }),
                    testing::HasSubstr(words));
    }
}

TEST(Config, AFaultInAFileNamesItsLine) {
    const auto fault = [](const std::string& toml) {
        return complaint([&] { resolve(parse_entries(toml, "run.toml", "")); });
    };
    EXPECT_THAT(fault("[problem]\nname = 'sphere'\ndimensions = '3'"),
                testing::StartsWith("run.toml:3: problem.dimensions"));
    EXPECT_THAT(fault("\n\n[stop]\nwhen = 1"), testing::StartsWith("run.toml:4: unknown key"));
    EXPECT_THAT(fault("seed = 1\nname = sphere"), testing::StartsWith("run.toml:2: "));
    EXPECT_THAT(fault("seed = 2026-12-25"), testing::StartsWith("run.toml:1: seed must be"));
}

}  // namespace rookery::test
