#include "kernels/core/normal.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

namespace rookery::test {

template <class Real>
class Normal : public testing::Test {};
using NormalPrecisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Normal, NormalPrecisions, );

TYPED_TEST(Normal, TheLogarithmIsWithin3UnitsInTheLastPlace) {
    using Real = TypeParam;
    EXPECT_EQ(math::clamped_log(Real(1)), 0);
    for (int k = 0; k < 200'000; ++k) {
        const Real uniform = Draw<Real>::of(RandomKey{1, 1}.block(Purpose::cma_sample, k), 0).uniform();
        const Real x = std::ldexp(1 + uniform, k % 2 == 0 ? k % 239 - 119 : k % 3 - 1);
        const long double exact = std::log(static_cast<long double>(x));
        const Real size = std::abs(static_cast<Real>(exact));
        ASSERT_LE(std::abs(math::clamped_log(x) - exact), 3 * (std::nextafter(size, Real(999)) - size)) << x;
    }
}

// Each limit is 4 standard errors.
TYPED_TEST(Normal, HasTheMomentsAndTheTailsOfTheNormalDistribution) {
    using Real = TypeParam;
    constexpr int count = 500'000;
    double moments[2][5] = {};
    double tails = 0;
    double products = 0;
    double squared_products = 0;
    for (int k = 0; k < count; ++k) {
        const RandomBlock block = RandomKey{2, 1}.block(Purpose::cma_sample, k);
        const auto pair = NormalPair<Real>::of(Draw<Real>::of(block, 0), Draw<Real>::of(block, 1));
        const double z[2] = {pair.first, pair.second};
        for (int which = 0; which < 2; ++which) {
            for (int power = 1; power < 5; ++power)
                moments[which][power] += std::pow(z[which], power) / count;
            tails += std::abs(z[which]) > 3 ? 0.5 / count : 0;
        }
        products += z[0] * z[1] / count;
        squared_products += math::square(z[0] * z[1]) / count;
    }
    const auto limit = [](double variance) { return 4 * std::sqrt(variance / count); };
    for (const auto& moment : moments) {
        EXPECT_NEAR(moment[1], 0, limit(1));
        EXPECT_NEAR(moment[2], 1, limit(2));
        EXPECT_NEAR(moment[3], 0, limit(15));
        EXPECT_NEAR(moment[4], 3, limit(96));
    }
    EXPECT_NEAR(products, 0, limit(1));
    EXPECT_NEAR(squared_products, 1, limit(8));
    EXPECT_NEAR(tails, 0.0026998, limit(0.0027 / 2));
}

TYPED_TEST(Normal, TheExtremeDrawsAreFinite) {
    using Real = TypeParam;
    using Bits = decltype(Draw<Real>::bits);
    EXPECT_EQ(NormalPair<Real>::of({0}, {0}).first, 0);
    EXPECT_NEAR(NormalPair<Real>::of({~Bits{0}}, {0}).first, math::is_single<Real> ? 5.6467 : 8.4904, 1e-4);
}

}  // namespace rookery::test
