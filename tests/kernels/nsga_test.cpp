#include <numeric>
#include <random>
#include <set>

#include "kernels/algorithms/nsga/selection.hpp"
#include "kernels/islands/instantiate.hpp"
#include "src/solver/hardware.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {
namespace {

/// One island's pool, with a row of values for each point.
struct TestPool {
    std::vector<std::vector<double>> values;
    std::vector<double> violations;

    std::size_t size() const { return values.size(); }

    bool dominates(std::size_t a, std::size_t b) const {
        return violations[a] == 0 && std::ranges::equal(values[a], values[b], std::less_equal()) &&
               values[a] != values[b];
    }
};

/// Few levels give many ties and repeats. An infinite violation is what a NaN becomes.
TestPool random_pool(std::size_t size, std::size_t objectives, unsigned levels, unsigned seed) {
    std::mt19937 random(seed);
    TestPool pool;
    while (pool.size() < size) {
        const auto kind = random() % 16;
        pool.violations.push_back(kind == 0   ? HUGE_VAL
                                  : kind == 1 ? static_cast<double>(1 + random() % 5)
                                              : 0);
        // A shared part makes points dominate each other even in many objectives.
        const auto shared = static_cast<double>(random() % levels);
        for (double& value : pool.values.emplace_back(objectives))
            value = pool.violations.back() > 0 ? 0 : static_cast<double>(random() % levels) - shared;
    }
    return pool;
}

struct Selected {
    std::vector<int> fronts;
    std::vector<SortKey> order;
};

/// The pool is the second of two islands, so that a slip in an island's offset shows.
Selected selected(const TestPool& pool, BackendKind kind, nsga::Spread spread) {
    const auto backend = claim_hardware({.backend = kind}).make_backend();
    return on_device(*backend, [&]<class Device>(Device& device) {
        const Index size = std::ssize(pool.values);
        const Index objectives = std::ssize(pool.values.front());
        Layout layout{};
        layout.population = size / 2;
        layout.islands = 2;
        const nsga::Selection<Device> selection(device, layout, objectives, spread);
        backend->commit();
        const nsga::Pool view = selection.storage.view();
        std::vector<double> by_objective;
        for (std::size_t k = 0; k < pool.values.front().size(); ++k) {
            for (const auto& point : pool.values) by_objective.push_back(point[k]);
        }
        backend->write(pool.violations, view.violations + size);
        backend->write(by_objective, view.values + objectives * size);
        const SortKey* order = selection.order({0, 2}, {1, 1});
        return Selected{backend->read(view.fronts + size, size), backend->read(order + size, size)};
    });
}

std::vector<BackendKind> back_ends() {
    return has_gpu() ? std::vector{BackendKind::cpu, BackendKind::cuda} : std::vector{BackendKind::cpu};
}

std::vector<int> fronts_by_brute_force(const TestPool& pool) {
    std::vector<std::size_t> order(pool.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) -> const std::vector<double>& { return pool.values[i]; });
    std::vector<int> fronts(pool.size());
    for (auto own = order.begin(); own != order.end(); ++own) {
        for (auto other = order.begin(); other != own; ++other) {
            if (pool.dominates(*other, *own)) fronts[*own] = std::max(fronts[*own], fronts[*other] + 1);
        }
    }
    return fronts;
}

double crowding_by_brute_force(const TestPool& pool, const std::vector<int>& fronts, std::size_t own) {
    double distance = 0;
    for (std::size_t k = 0; k < pool.values[own].size(); ++k) {
        std::set<std::pair<double, std::size_t>> line;
        for (std::size_t other = 0; other < pool.size(); ++other) {
            if (fronts[other] == fronts[own]) line.emplace(pool.values[other][k], other);
        }
        const double range = line.rbegin()->first - line.begin()->first;
        const auto at = line.find({pool.values[own][k], own});
        const bool is_an_end = at == line.begin() || std::next(at) == line.end();
        if (range > 0)
            distance += is_an_end ? HUGE_VAL : (std::next(at)->first - std::prev(at)->first) / range;
    }
    return distance;
}

}  // namespace

TEST(Nsga, FindsTheFrontsThatBruteForceDoes) {
    const std::vector<std::tuple<std::size_t, std::size_t, unsigned>> cases{
        {4, 2, 2}, {34, 2, 3}, {258, 3, 5}, {1026, 2, 100000}, {4200, 3, 1000}, {300, 5, 4}, {130, 60, 3}};
    for (const auto& [size, objectives, levels] : cases) {
        const TestPool pool = random_pool(size, objectives, levels, 7);
        const std::vector<int> expected = fronts_by_brute_force(pool);
        for (const BackendKind kind : back_ends()) {
            const std::vector<int> fronts = selected(pool, kind, nsga::Spread::by_crowding).fronts;
            std::set<std::vector<double>> seen;
            for (std::size_t i = 0; i < size; ++i) {
                const bool is_repeated = pool.violations[i] == 0 && !seen.insert(pool.values[i]).second;
                // With many objectives, the curve may put another point between two that are equal.
                if (is_repeated && objectives > 5 && fronts[i] == expected[i]) continue;
                const auto last = static_cast<int>(size);
                ASSERT_EQ(fronts[i], pool.violations[i] > 0 ? last + 1
                                     : is_repeated          ? last
                                                            : expected[i])
                    << "point " << i << " of " << size << " in " << objectives;
            }
        }
    }
}

TEST(Nsga, SortsAChainInWhichEachPointIsAFront) {
    constexpr int size = 33'000;  // It takes more than one word of branches.
    TestPool pool{{}, std::vector<double>(size)};
    for (int i = 0; i < size; ++i) pool.values.push_back({-1.0 * i, -0.5 * i});
    for (const BackendKind kind : back_ends()) {
        const std::vector<int> fronts = selected(pool, kind, nsga::Spread::by_crowding).fronts;
        for (int i = 0; i < size; ++i) ASSERT_EQ(fronts[static_cast<std::size_t>(i)], size - 1 - i);
    }
}

TEST(Nsga, OrdersByFrontThenByCrowdingAndLastByViolation) {
    for (const unsigned levels : {6U, 10000U}) {
        const TestPool pool = random_pool(202, 3, levels, 11);
        for (const BackendKind kind : back_ends()) {
            const Selected found = selected(pool, kind, nsga::Spread::by_crowding);
            std::vector<std::tuple<int, double, std::size_t>> expected;
            for (std::size_t i = 0; i < pool.size(); ++i) {
                const bool is_in_a_front = found.fronts[i] < std::ssize(pool.values);
                expected.emplace_back(
                    found.fronts[i],
                    is_in_a_front ? -crowding_by_brute_force(pool, found.fronts, i) : pool.violations[i], i);
            }
            std::ranges::sort(expected);
            for (std::size_t at = 0; at < pool.size(); ++at) {
                ASSERT_EQ(found.order[at].place, std::get<2>(expected[at]));
                ASSERT_EQ(found.order[at].value, std::get<1>(expected[at]));
            }
        }
    }
}

// Ten points of a plane lie on the ten directions, in units far from 1, and ten more crowd beside the middle
// one.
TEST(Nsga, FillsEveryNicheWithItsNearestPointBeforeAnyTakesASecond) {
    TestPool pool{{}, std::vector<double>(20)};
    const auto add = [&](double a, double b) {
        pool.values.push_back({5 + 100 * a, 0.01 * b - 7, 3 - a - b});
    };
    for (int k = 1; k <= 10; ++k) add(1 + 0.02 * k, 1 - 0.01 * k);
    for (int a = 0; a <= 3; ++a) {
        for (int b = 0; a + b <= 3; ++b) add(a, b);
    }
    for (const BackendKind kind : back_ends()) {
        const Selected found = selected(pool, kind, nsga::Spread::by_niches);
        for (std::size_t at = 0; at < 10; ++at) EXPECT_GE(found.order[at].place, 10U);
    }
}

TEST(Nsga, HasTheDirectionsOfTheNsga3Paper) {
    for (const auto& [objectives, members, count] : {std::tuple{2, 100, 100},
                                                     {3, 92, 91},
                                                     {5, 212, 210},
                                                     {8, 156, 156},
                                                     {10, 276, 275},
                                                     {15, 136, 135}}) {
        const nsga::Directions directions(objectives, members);
        ASSERT_EQ(directions.count(), count);
        const Matrix components{objectives, count, directions.components()};
        std::set<std::vector<double>> distinct;
        for (Index d = 0; d < count; ++d) {
            std::vector<double> direction;
            for (Index k = 0; k < objectives; ++k) direction.push_back(components(k, d));
            EXPECT_NEAR(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0), 1,
                        1e-14);
            distinct.insert(direction);
        }
        EXPECT_EQ(std::ssize(distinct), count);
    }
}

}  // namespace rookery::test
