#include "kernels/core/random.hpp"

#include <set>

#include "kernels/cpu/processor.hpp"
#include "kernels/cpu/random_blocks.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

using testing::ElementsAre;

// From Random123's kat_vectors.
TEST(Philox, GivesTheKnownAnswers) {
    constexpr Word64 ones = ~Word64{0};
    constexpr Word64 pi_key = 0x299f31d0a4093822;
    constexpr Word64 pi_low = 0x85a308d3243f6a88;
    constexpr Word64 pi_high = 0x0370734413198a2e;
    EXPECT_THAT(philox(0, 0, 0).word, ElementsAre(0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48));
    EXPECT_THAT(philox(ones, ones, ones).word, ElementsAre(0x5207ddc2, 0x45165e59, 0x4d8ee751, 0x8c52f662));
    EXPECT_THAT(philox(pi_key, pi_low, pi_high).word,
                ElementsAre(0x4dfccaba, 0x190a87f0, 0xc47362ba, 0xb6b5242a));
    EXPECT_THAT(philox<10>(0, 0, 0).word, ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
    EXPECT_THAT(philox<10>(pi_key, pi_low, pi_high).word,
                ElementsAre(0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
}

TEST(Philox, InVectorLanesEqualsRandom123) {
    const RandomKey random_key{0xfedcba9876543210, (Index{1} << 40) + 5};
    const Range addresses{(Index{1} << 32) - 9, 2 * cpu::blocks_at_once};
    for (const cpu::Simd simd : {cpu::Simd::baseline, cpu::Simd::avx2, cpu::Simd::avx512}) {
        std::vector<RandomBlock> blocks(2 * cpu::blocks_at_once);
        cpu::fill_random_blocks(least(simd, cpu::widest_simd()), random_key, Purpose::pso_pull, addresses,
                                blocks.data());
        Index address = addresses.first;
        for (const RandomBlock& block : blocks) {
            EXPECT_THAT(block.word,
                        testing::ElementsAreArray(random_key.block(Purpose::pso_pull, address++).word));
        }
    }
}

TEST(Philox, EveryPartOfTheAddressCounts) {
    constexpr Index high = Index{1} << 40;
    std::set<Word32> words;
    for (const Word64 seed : {Word64{1}, Word64{high + 1}}) {
        for (const Index iteration : {Index{1}, high + 1}) {
            for (const Purpose purpose : {Purpose::pso_pull, Purpose::pso_redraw}) {
                for (const Index address : {Index{1}, high + 1}) {
                    words.insert(RandomKey{seed, iteration}.block(purpose, address).word[0]);
                }
            }
        }
    }
    EXPECT_EQ(words.size(), 16);
}

template <class Real>
void expect_uniform_and_independent() {
    constexpr int count = 100'000;
    double uniform = 0;
    double first = 0;
    double squares = 0;
    double products = 0;
    for (int k = 0; k < count; ++k) {
        const auto draw = Draw<Real>::of(RandomKey{7, 3}.block(Purpose::pso_pull, k), k % pack_size<Real>);
        uniform += draw.uniform();
        first += draw.first(2);
        squares += math::square(draw.second(1));
        products += draw.first(1) * draw.second(1);
    }
    EXPECT_NEAR(uniform / count, 0.5, 0.004);
    EXPECT_NEAR(first / count, 1, 0.008);
    EXPECT_NEAR(squares / count, 1.0 / 3, 0.004);
    EXPECT_NEAR(products / count, 0.25, 0.003);

    const Draw<Real> largest{~decltype(Draw<Real>::bits){0}};
    EXPECT_LT(std::max({largest.uniform(), largest.first(1), largest.second(1)}), 1);
    EXPECT_EQ(Draw<Real>{0}.uniform() + Draw<Real>{0}.first(3) + Draw<Real>{0}.second(3), 0);
}

TEST(Draw, IsUniformInSinglePrecision) { expect_uniform_and_independent<float>(); }
TEST(Draw, IsUniformInDoublePrecision) { expect_uniform_and_independent<double>(); }

TEST(Streams, NoTwoCoordinatesOfAnyIslandShareANumber) {
    const auto start =
        run_to_end(
            "problem.name=sphere problem.dimensions=1025 algorithm.population=7 islands.count=5 "
            "stop.iterations=0")
            .at("/state/position");
    EXPECT_EQ(std::set(start.begin(), start.end()).size(), 1025 * 7 * 5);
}

}  // namespace rookery::test
