#include <numeric>

#include "kernels/algorithms/cma/injection.hpp"
#include "kernels/algorithms/cma/sorting.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

/// One island of 4 members in 5 dimensions, with a mean of 1, a scale of 2 and an uneven matrix.
class CmaIsland : public testing::TestWithParam<Index> {
  protected:
    static constexpr Index n = 5;
    static constexpr Index pitch = 8;

    CmaIsland() {
        problem_.layout.population = 4;
        run_.size = 4;
        run_.record = {0, 10};
        std::fill_n(island_.row(cma::Saved::mean), n, 1);
        std::fill_n(island_.row(cma::Saved::scale), n, 2);
        for (Index j = 0; j < shape_.matrix_rows(); ++j) {
            for (Index i = 0; i < n; ++i)
                island_.matrix_row(j)[i] = std::sin(double(1 + i * i + 7 * j + i * j));
        }
    }

    /// Puts a migrant in member 2's place, injects it, and returns the point that the first sample then is.
    std::vector<double> sample_after(double value, const std::vector<double>& migrant) {
        states_[2].score = {0, value};
        std::ranges::copy(migrant, island_.members.best(2));
        cma::inject_migrant(SingleThread{}, island_);
        cma::DrawNormals<pitch>::run(SingleThread{}, island_, 0);
        cma::ShapeSteps<pitch>::run(SingleThread{}, island_, 0);
        std::vector<double> point;
        for (Index i = 0; i < n; ++i) point.push_back(1 + 2 * island_.step(0)[i]);
        return point;
    }

    ProblemView<double> problem_{};
    cma::Settings<double> settings_{.largest_size = 24, .first_sigma = 1, .rates = nullptr, .start = {}};
    cma::IslandSizes shape_{n, pitch, GetParam(), 24};
    cma::RunState<double> run_{};
    std::vector<double> vectors_ = std::vector<double>(std::size_t(cma::Saved::count) * pitch);
    std::vector<double> matrix_ = std::vector<double>(n * pitch);
    std::vector<double> work_ = std::vector<double>(std::size_t(shape_.work_bytes<double>() / 8));
    std::vector<double> rows_ = std::vector<double>(4 * pitch);
    std::vector<MemberState<double>> states_{4, {{0, 10}, 0, 0}};
    cma::Island<double> island_{problem_,        settings_,
                                shape_,          0,
                                {1, 1},          run_,
                                vectors_.data(), matrix_.data(),
                                work_.data(),    {rows_.data(), pitch, 0, states_.data()}};
};

TEST_P(CmaIsland, SamplesANearMigrantItself) {
    const std::vector<double> migrant{1.1, 0.9, 1.05, 1, 0.8};
    EXPECT_THAT(sample_after(9, migrant), testing::Pointwise(testing::DoubleNear(1e-13), migrant));
    EXPECT_EQ(run_.record.value, 9);
}

TEST_P(CmaIsland, TakesAStepOfUsualLengthTowardAFarMigrant) {
    const std::vector<double> point = sample_after(9, {1e6 + 1, -2e6 + 1, 1, 1, 1});
    const double* z = island_.normal(0);
    EXPECT_NEAR(std::sqrt(std::inner_product(z, z + n, z, 0.0)), std::sqrt(5) + 10.0 / 7, 1e-13);
    EXPECT_GT(point[0], 1);
    EXPECT_THAT(point, testing::Pointwise(testing::DoubleNear(1e-12),
                                          std::vector<double>{point[0], 1 - 2 * (point[0] - 1), 1, 1, 1}));
}

TEST_P(CmaIsland, IgnoresAMigrantThatIsNoBetterThanItsRecord) {
    sample_after(10, {2, 2, 2, 2, 2});
    EXPECT_EQ(run_.has_injection, 0);
}

TEST_P(CmaIsland, CountsThePlacesThatSortingGives) {
    run_.size = cma::most_counted_on_cpu;
    Score<double>* scores = island_.scores();
    for (Index k = 0; k < run_.size; ++k)
        scores[k] = k % 7 == 3 ? Score<double>::worst() : Score<double>{double(k % 2), double(k * k % 5)};
    cma::sort_places(scores, run_.size, island_.places());
    for (Index k = 0; k < run_.size; ++k) {
        const cma::Place counted = cma::place_of(SingleThread{}, island_, scores, k);
        EXPECT_EQ(counted.betters, island_.places()[k].betters) << k;
        EXPECT_EQ(counted.place, island_.places()[k].place) << k;
    }
    EXPECT_EQ(island_.places()[20].betters, 0);
    EXPECT_EQ(island_.places()[20].place, 1);  // Sample 0 is as good.
}

INSTANTIATE_TEST_SUITE_P(Memory, CmaIsland, testing::Values(0, 3));

TEST(CmaKeys, AreRefusedWithTheirCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"algorithm.population=3", "cma needs at least 4"},
        {"algorithm.population=16385", "cma ranks 16384 samples at most"},
        {"algorithm.population=9 algorithm.largest_population=8", "is less than algorithm.population = 9"},
        {"algorithm.largest_population=16385", "algorithm.largest_population"},
        {"algorithm.sigma=0", "algorithm.sigma"},
        {"algorithm.memory=65", "algorithm.memory"},
        {"algorithm.staggered=0", "algorithm.staggered"},
        {"algorithm.tournament=3", "algorithm.tournament"},
    };
    for (const auto& [settings, cause] : cases) {
        const std::string all =
            std::string("problem.name=sphere problem.dimensions=5 algorithm.name=cma ") + settings;
        EXPECT_THAT(complaint([&] { config_of(all); }), testing::HasSubstr(cause));
    }
}

}  // namespace rookery::test
