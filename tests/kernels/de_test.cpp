#include <set>

#include "kernels/algorithms/de/trial.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

double crossed(de::ControlParameters<double> controls, Index forced_column,
               const double (&parent_best_donors)[4]) {
    const de::Trial<double>::Row row{{}, {}, controls, forced_column};
    double out[1];
    de::Trial<double>{}.step(row, {0, -10, 10, {Word64{1} << 63}, {}}, parent_best_donors,
                             out);  // It draws 0.5.
    return out[0];
}

TEST(DeTrial, MutatesTowardThePBestAndCrosses) {
    EXPECT_EQ(crossed({0.5, 0.6}, 9, {1, 3, 7, 1}), 1 + 0.5 * (3 - 1) + 0.5 * (7 - 1));
    EXPECT_EQ(crossed({0.5, 0.4}, 9, {1, 3, 7, 1}), 1);
    EXPECT_EQ(crossed({0.5, 0}, 0, {1, 3, 7, 1}), 5);
    EXPECT_EQ(crossed({1, 1}, 9, {2, 9, 9, -9}), (2 + 10) / 2);
    EXPECT_EQ(crossed({1, 1}, 9, {2, -9, -9, 9}), (2 - 10) / 2);
}

TEST(DeTrial, DonorsAreEveryPairOfTwoOthers) {
    for (Index self = 0; self < 4; ++self) {
        std::set<std::pair<Index, Index>> pairs;
        for (const Word32 first : {0U, 0x80000000U, ~0U}) {
            for (const Word32 second : {0U, ~0U}) {
                const de::Donors donors = de::Donors::drawn(self, 4, first, second);
                EXPECT_THAT((std::set{self, donors.first, donors.second}),
                            testing::AllOf(testing::SizeIs(3), testing::Each(testing::Lt(4))));
                pairs.emplace(donors.first, donors.second);
            }
        }
        EXPECT_EQ(pairs.size(), 6);
    }
}

TEST(DeHistory, LearnsTheWeightedMeansOverItsOldestEntry) {
    std::vector<de::Success<double>> successes{{{0.5, 0.2}, 3}, {{1, 0.6}, 1}, {{0.1, 0.9}, 0}};
    std::vector history(2, de::ControlParameters<double>::first());
    Index oldest = 1;
    const de::UpdateMemory<double> update_memory{successes.data(), 3, history.data(), 2, &oldest};
    update_memory(0);
    EXPECT_DOUBLE_EQ(history[1].scale, (3 * 0.25 + 1) / (3 * 0.5 + 1));
    EXPECT_DOUBLE_EQ(history[1].crossover, (3 * 0.2 + 0.6) / 4);
    EXPECT_EQ(oldest, 0);
    successes[0].gain = successes[1].gain = 0;
    update_memory(0);
    EXPECT_EQ(history[0].scale, 0.5);
    EXPECT_EQ(oldest, 0);
}

TEST(DeHistory, DrawsACauchyScaleAndANormalCrossover) {
    constexpr int count = 100'000;
    double within_a_width = 0;
    double squares = 0;
    for (int k = 0; k < count; ++k) {
        const RandomBlock block = RandomKey{1, 1}.block(Purpose::de_choices, k);
        const auto drawn = de::ControlParameters<double>::first().drawn_near(block.word[0], block.word[1]);
        ASSERT_TRUE(drawn.scale > 0 && drawn.scale <= 1);
        within_a_width += std::abs(drawn.scale - 0.5) <= 0.1 ? 1 : 0;
        squares += math::square(drawn.crossover - 0.5);
    }
    EXPECT_NEAR(within_a_width / count, 0.5 / (1 - 0.0628),
                0.008);  // 6.28 % fall below 0, and are drawn again.
    EXPECT_NEAR(std::sqrt(squares / count), 0.1, 0.001);
}

}  // namespace rookery::test
