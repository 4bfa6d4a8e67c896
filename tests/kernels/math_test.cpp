#include "kernels/core/math.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace rookery::test {

template <class Real>
class Math : public testing::Test {
  protected:
    /// The worst error in units in the last place, on seeded points of every magnitude up to `largest`.
    template <class Ours, class Exact>
    static double worst_error(Ours ours, Exact exact, double largest) {
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> spread(-1, 1);
        long double worst = 0;
        for (int k = 0; k < 100'000; ++k) {
            const auto x = static_cast<Real>(spread(random) * std::ldexp(largest, -(k % 24)));
            const long double wanted = exact(static_cast<long double>(x));
            if (wanted == 0) continue;
            const long double unit =
                std::ldexp(1.0L, std::ilogb(wanted) + 1 - std::numeric_limits<Real>::digits);
            worst = std::max(worst, std::abs(ours(x) - wanted) / unit);
        }
        return static_cast<double>(worst);
    }

    static long double exact_sinpi(long double x) {
        const long double whole = std::rint(x);
        return (std::fmod(whole, 2) == 0 ? 1 : -1) * std::sin(std::numbers::pi_v<long double> * (x - whole));
    }
};

using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Math, Precisions, );

TYPED_TEST(Math, IsWithinThreeUnitsInTheLastPlace) {
    using Real = TypeParam;
    const double far = math::is_single<Real> ? 1e4 : 1e9;
    EXPECT_LT(this->worst_error(
                  math::sin<Real>, [](long double x) { return std::sin(x); }, far),
              3);
    EXPECT_LT(this->worst_error(
                  math::cos<Real>, [](long double x) { return std::cos(x); }, far),
              3);
    EXPECT_LT(this->worst_error(math::sinpi<Real>, this->exact_sinpi, far), 3);
    EXPECT_LT(this->worst_error(
                  math::cospi<Real>, [this](long double x) { return this->exact_sinpi(x + 0.5L); }, far),
              3);
    EXPECT_LT(
        this->worst_error(
            math::exp<Real>, [](long double x) { return std::exp(x); }, math::is_single<Real> ? 85 : 700),
        3);
}

TYPED_TEST(Math, IsExactWhereOptimaLie) {
    using Real = TypeParam;
    EXPECT_EQ(math::cos(Real(0)), 1);
    EXPECT_EQ(math::exp(Real(0)), 1);
    EXPECT_EQ(math::sinpi(Real(-7)), 0);
    EXPECT_EQ(math::sinpi(Real(1e30)), 0);
    EXPECT_EQ(math::cospi(Real(2.5)), 0);
    EXPECT_EQ(math::cospi(Real(3)), -1);
}

TYPED_TEST(Math, HandlesTheExtremes) {
    using Limits = std::numeric_limits<TypeParam>;
    EXPECT_EQ(math::exp(TypeParam(1000)), Limits::infinity());
    EXPECT_EQ(math::exp(-Limits::infinity()), 0);
    EXPECT_EQ(math::exp(std::log(Limits::denorm_min())), Limits::denorm_min());
    EXPECT_LE(std::abs(math::sin(Limits::max())), 1);
    for (const auto function :
         {math::sin<TypeParam>, math::cos<TypeParam>, math::sinpi<TypeParam>, math::cospi<TypeParam>}) {
        EXPECT_TRUE(std::isnan(function(Limits::quiet_NaN())));
        EXPECT_TRUE(std::isnan(function(Limits::infinity())));
    }
    EXPECT_TRUE(std::isnan(math::exp(Limits::quiet_NaN())));
}

}  // namespace rookery::test
