#include "kernels/core/score.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "kernels/objective/fold.hpp"

namespace rookery::test {

TEST(Score, LessViolationWinsThenTheValueThenTheIndex) {
    EXPECT_TRUE(better(Score<double>::of(1, 9), Score<double>::of(2, -9)));
    EXPECT_TRUE(better(Score<double>::of(0, -1), Score<double>::of(-5, 1)));
    EXPECT_FALSE(better(Score<double>::of(0, -0.0), Score<double>::of(0, 0)));
    const Ranked<double> low{{0, 1}, 3};
    const Ranked<double> high{{0, 1}, 4};
    EXPECT_TRUE(ahead(low, high));
    EXPECT_FALSE(ahead(high, low));
    EXPECT_TRUE(ahead(Ranked<double>{{0, 0.5}, 9}, low));
}

TEST(Score, WhatIsNotFiniteIsWorst) {
    const auto poor = Score<double>::of(1e300, 1e300);
    for (const double value : {double{NAN}, HUGE_VAL, -HUGE_VAL}) {
        EXPECT_TRUE(better(poor, Score<double>::of(0, value)));
        EXPECT_TRUE(better<false>(poor, Score<double>::of(0, value)));
        EXPECT_FALSE(Score<double>::of(0, value).feasible());
    }
    EXPECT_TRUE(better(poor, Score<double>::of(NAN, 0)));
}

TEST(Fold, AMaximumKeepsNaNFromEitherSide) {
    using Both = BasicFold<double, Max, Product>;
    EXPECT_TRUE(std::isnan(combine(Both(NAN, 1), Both(2, 1))[0]));
    EXPECT_TRUE(std::isnan(combine(Both(2, 1), Both(NAN, 1))[0]));
    EXPECT_EQ(combine(Both::identity(), Both(-3, 4))[0], -3);
    EXPECT_EQ(combine(Both(1, 2), Both(-3, 4))[1], 8);
}

}  // namespace rookery::test
