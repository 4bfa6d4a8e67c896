#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

#include "kernels/core/logarithm.hpp"
#include "kernels/cpu/bbob_value.hpp"
#include "kernels/objective/bbob/definition.hpp"
#include "kernels/objective_code/bbob_instance.hpp"
#include "src/solver/history.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {
namespace {

std::string bbob_keys(int function, Index instance, const char* more = "") {
    return fmt::format("problem.name=bbob-f{} problem.instance={} compute.backend=cpu {}", function, instance,
                       more);
}

std::vector<double> point_in_the_box(std::size_t dimensions) {
    std::mt19937 engine(1);
    std::vector<double> point(dimensions);
    for (double& x : point) x = std::uniform_real_distribution(-5.0, 5.0)(engine);
    return point;
}

}  // namespace

TEST(Bbob, EqualsTheValuesRecordedFromCoco) {
    std::ifstream file(source_folder() / "tests/data/bbob_values.txt");
    int checked = 0;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        bbob::InstanceId id{};
        double optimum = 0;
        double value = 0;
        if (!(words >> id.function >> id.instance >> id.dimensions >> optimum >> value)) continue;
        const std::vector<double> point{std::istream_iterator<double>(words), {}};
        const double size = std::abs(optimum) + std::abs(value - optimum);
        EXPECT_NEAR(bbob::make_instance(id, [] {}).optimum, optimum, 1e-12) << line;
        EXPECT_NEAR(value_at(bbob_keys(id.function, id.instance, "problem.lower=-7 problem.upper=7"), point),
                    value, 1e-10 * size)
            << line;
        EXPECT_NEAR(value_at(bbob_keys(id.function, id.instance,
                                       "problem.lower=-7 problem.upper=7 compute.precision=single"),
                             point),
                    value, 2e-3 * size)
            << line;
        ++checked;
    }
    EXPECT_EQ(checked, 5 * bbob::function_count);
}

TEST(Bbob, HasItsOptimumWhereItSaysPastFortyDimensions) {
    for (int function = 1; function <= bbob::function_count; ++function) {
        const bbob::Instance instance = bbob::make_instance({function, 2, 101}, [] {});
        std::vector<double> point = instance.optimum_position;
        EXPECT_NEAR(value_at(bbob_keys(function, 2), point), instance.optimum, 1e-12) << function;
        point.back() -= std::copysign(0.7, point.back());
        EXPECT_GT(value_at(bbob_keys(function, 2), point), instance.optimum + 1e-6) << function;
    }
}

// A CPU thread holds 1024 coordinates. The reference is f12's formula, with the rotation from the table.
TEST(Bbob, APointLongerThanAThreadHoldsTakesSeveralPasses) {
    constexpr Index size = 1027;
    const Config config = config_of(bbob_keys(12, 1, "problem.dimensions=1027"));
    const bbob::Places places(bbob::definition_of(12), size);
    const double* cells = config.problem.table.cells.data();
    const auto rotated = [&](const std::vector<double>& from) {
        std::vector<double> to(size);
        for (Index k = 0; k < size * size; ++k)
            to.data()[k % size] +=
                cells[places.first_matrix + k / size * places.width + k % size] * from.data()[k / size];
        return to;
    };
    const std::vector<double> point = point_in_the_box(size);
    std::vector<double> z = point;
    for (Index i = 0; i < size; ++i) z.data()[i] -= cells[places.centre + i];
    z = rotated(z);
    for (double i = 0; double& y : z) {
        if (y > 0) y = std::pow(y, 1 + 0.5 * i / (size - 1) * std::sqrt(y));
        ++i;
    }
    z = rotated(z);
    double expected = config.problem.optimum.value() + z[0] * z[0];
    for (std::size_t i = 1; i < z.size(); ++i) expected += 1e6 * z[i] * z[i];
    const BasicTable<double> table(cells, config.problem.table.rows, config.problem.table.columns, nullptr);
    EXPECT_NEAR(cpu::bbob_value<double>({point.data(), size}, table), expected, 1e-12 * expected);
}

TEST(Bbob, TheLogarithmIsAccurateAndFinite) {
    for (double x = 1e-300; x < 1e300; x *= 1.37) EXPECT_DOUBLE_EQ(math::clamped_log(x), std::log(x));
    for (float x = 1e-36F; x < 1e36F; x *= 1.037F) EXPECT_FLOAT_EQ(math::clamped_log(x), std::log(x));
    EXPECT_DOUBLE_EQ(math::clamped_log(0.0), std::log(0x1p-1021));
    EXPECT_FLOAT_EQ(math::clamped_log(INFINITY), std::log(0x1p125F));
}

TEST(Bbob, TheHistoryKeepsTheFirstEpochAtEachTargetAndCanBeReplayed) {
    const Targets targets{-3, {100, 10, 1, 0.1, 0.01}};
    History history(2, targets);
    for (Index iteration = 0; iteration <= 100'000; iteration += 2) {
        const double error = iteration < 6 ? 50 : iteration < 70'002 ? 0.5 : 0.05;
        history.record({iteration, 10 * (iteration + 1), {0, error - 3}, 0});
    }
    EXPECT_LE(std::ssize(history.rows()), History::capacity + 5);
    const History::Row now{100'001, 1'000'020, {0, -3}, 0};
    EXPECT_THAT(history.evaluations_to_targets(history.rows().back()),
                testing::ElementsAre(10, 70, 70, 700'030, 0));
    EXPECT_THAT(history.evaluations_to_targets(now), testing::ElementsAre(10, 70, 70, 700'030, 1'000'020));

    History replayed(2, targets);
    for (const History::Row& row : history.rows()) replayed.record(row);
    replayed.record(now);  // It is no epoch's end.
    EXPECT_TRUE(std::ranges::equal(replayed.rows(), history.rows(), {}, &History::Row::iteration,
                                   &History::Row::iteration));
}

/// Each function is a program of its own on a GPU. A few are among kernel_variants(), which are compiled even
/// where there is no GPU.
class BbobFunction : public testing::TestWithParam<int> {};

TEST_P(BbobFunction, RunsAlikeOnTheGpuAndTheCpu) {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
    for (const char* size : {"problem.dimensions=13", "problem.dimensions=6 compute.precision=single"}) {
        const std::string settings = fmt::format(
            "problem.name=bbob-f{} problem.lower=-6 algorithm.name=de islands.count=3 "
            "algorithm.population=37 "
            "stop.iterations=60 {} compute.backend=",
            GetParam(), size);
        EXPECT_TRUE(
            same_numbers(run_to_end(settings + "cuda"), run_to_end(settings + "cpu compute.threads=1")))
            << size;
    }
}

INSTANTIATE_TEST_SUITE_P(Each, BbobFunction, testing::Range(1, bbob::function_count + 1));

}  // namespace rookery::test
