#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "kernels/algorithms/binary_pso/penalty.hpp"
#include "kernels/algorithms/binary_pso/repair.hpp"
#include "kernels/core/team.hpp"
#include "kernels/knapsack/core.hpp"
#include "kernels/knapsack/relaxation.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {
namespace knapsacks {

using namespace binary_pso;
using testing::DoubleNear;
using testing::ElementsAre;

TEST(Relaxation, MatchesAHandWorkedProgramme) {
    // Both constraints bind: 4 = 3 a + b and 3 = a + 2 b give the prices, and the first item stays whole.
    const knapsack::Solution solution = knapsack::solve({{9, 4, 3, 1}, {1, 3, 1, 2, 1, 1, 2, 2}, {3, 2.5}});
    EXPECT_THAT(solution.duals, ElementsAre(DoubleNear(1, 1e-12), DoubleNear(1, 1e-12)));
    EXPECT_THAT(solution.shares, ElementsAre(1, DoubleNear(0.5, 1e-12), DoubleNear(0.5, 1e-12), 0));
}

// Shares that fit, and that earn what the prices allow at most, prove both optimal.
TEST(Relaxation, ClosesTheDualityGapAtAnyShape) {
    for (const char* size : {"1x1", "3x200", "500x30", "20000x3", "9000x40"}) {
        const Config config = config_of(std::string("problem.knapsack=random problem.instance=") + size);
        const knapsack::Instance& instance = *knapsack::instance_of(config.problem);
        double profit = 0;
        std::vector<double> loads(instance.capacities.size());
        for (Index item = 0; item < instance.items(); ++item) {
            profit += instance.share(item) * static_cast<double>(instance.profit(item));
            for (std::size_t c = 0; c < loads.size(); ++c)
                loads[c] += instance.share(item) * static_cast<double>(instance.weights_of(item)[c]);
        }
        for (std::size_t c = 0; c < loads.size(); ++c)
            EXPECT_LE(loads[c], static_cast<double>(instance.capacities[c]) + 1e-4) << size;
        EXPECT_NEAR(knapsack::upper_bound(instance), profit, 1e-9 * profit) << size;
    }
}

TEST(BinaryPso, TheRuleIsTheClassicOne) {
    const BitRule rule{0.5F, 2, 3, 4};
    EXPECT_EQ(rule.velocity(1, 0, 1, 1, 0.25F, 0.5F), 2.5F);
    EXPECT_EQ(rule.velocity(1, 1, 0, 1, 0.75F, 0.5F), -1.0F);
    EXPECT_EQ(rule.velocity(-7, 1, 0, 0, 0.5F, 0.5F), -4.0F);
    EXPECT_TRUE(BitRule::bit(2, 0.880F));  // The chance is 0.8808.
    EXPECT_FALSE(BitRule::bit(2, 0.881F));
}

struct FiveItems : testing::Test {
    std::vector<Index> profits{50, 40, 30, 20, 10};
    std::vector<Index> weights{4, 1, 1, 4, 5, 5, 2, 2, 1, 0};
    std::vector<Index> room{8, 7};
    ItemsView items_view{5, 2, profits.data(), weights.data(), room.data(), 100, {10}};
    Word32 bits = 0b01101;
    std::vector<Index> slack{0, 0};
    Selection<SingleThread> selection{items_view, &bits, slack.data(), 0};
};

TEST_F(FiveItems, ThePenaltyIsChargedOnOverload) {
    selection.recount();
    EXPECT_THAT(slack, ElementsAre(-3, -1));
    const knapsack::Unit units[] = {{1}, {10}};
    Penalise step{};
    step.swarm.items = items_view;
    step.units = units;
    step.penalty = 200;
    EXPECT_DOUBLE_EQ(step.fitness(selection), 20 - 200 * 3.1);
}

TEST_F(FiveItems, RepairDropsTheWorstAndAddsTheBestThatFit) {
    selection.recount();
    drop_and_add(selection);
    EXPECT_EQ(bits, 0b11011U);
    EXPECT_EQ(selection.profit, 120);
    EXPECT_THAT(slack, ElementsAre(0, 0));
    resize(selection, 2);
    EXPECT_EQ(bits, 0b00011U);
    resize(selection, 4);
    EXPECT_EQ(bits, 0b01111U);
}

// With bytes that are the weights themselves, a step must make the swap that plain arithmetic finds best.
TEST(BinaryPso, AStepMakesTheBestSwap) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        constexpr std::size_t items = 20;
        const std::size_t constraints = 1 + random() % 40;
        const auto groups = (constraints + 15) / 16;
        std::vector<Index> profits, weights, room(constraints), slack(constraints);
        std::vector<WeightBytes> bytes(items * groups);
        std::vector<int> entry_costs;
        auto bits = static_cast<Word32>(random() % (1U << items) & ~2U) | 1U;
        for (std::size_t item = 0; item < items; ++item) {
            profits.push_back(static_cast<Index>(random() % 1000));
            entry_costs.push_back(-static_cast<int>(profits.back()));
            for (std::size_t c = 0; c < constraints; ++c) {
                weights.push_back(bytes[item * groups + c / 16].at[c % 16] = static_cast<Byte>(random()));
                entry_costs.back() += static_cast<int>(weights.back());
                room[c] += (bits >> item & 1) * weights.back();
            }
        }
        for (Index& capacity : room) capacity += static_cast<Index>(random() % 700) - 350;
        const ItemsView items_view{items, std::ssize(room), profits.data(), weights.data(), room.data(), 0,
                                   {}};
        const auto merit = [&](Word32 chosen) {
            Selection<SingleThread> other{items_view, &chosen, slack.data(), 0};
            other.recount();
            for (const Index left : slack) other.profit += 2 * least<Index>(left, 0);
            return other.profit;
        };
        Index best = -(1 << 30);
        for (std::size_t pair = 0; pair < items * items; ++pair) {
            const Word32 out = 1U << pair / items, in = 1U << pair % items;
            if ((bits & out) != 0 && (bits & in) == 0) best = greatest(best, merit(bits ^ out ^ in));
        }

        const std::vector<float> scales(constraints, 1);
        const QuantisedItems quantised{int(groups),   int(constraints), nullptr,
                                       scales.data(), bytes.data(),     entry_costs.data()};
        double rows[4] = {};
        MemberState<double> member_state{};
        BestTracker<SingleThread> tracker({rows, 2, 2, &member_state}, 0);
        Selection<SingleThread> selection{items_view, &bits, slack.data(), 0};
        selection.recount();
        CandidateList candidates;
        int margin = 0;
        TabuSearch<SingleThread>(quantised, selection, candidates, margin).run(1, {1, 1}, 0, tracker);
        EXPECT_EQ(merit(bits), best) << trial;
    }
}

TEST(BinaryPso, EqualsBruteForceOnSmallKnapsacks) {
    const Scratch scratch;
    std::mt19937 random(2);
    const auto up_to = [&](Index most) { return static_cast<Index>(random()) % (most + 1); };
    for (int trial = 0; trial < 300; ++trial) {
        const Index items = 1 + up_to(13);
        const Index constraints = 1 + up_to(4);
        const Index heaviest = std::array{1, 9, 1000, 2'000'000'000}[static_cast<std::size_t>(trial % 4)];
        std::vector<Index> numbers{items, constraints, 0};
        for (Index item = 0; item < items; ++item) numbers.push_back(up_to(heaviest + 20) - 2);
        for (Index k = 0; k < items * constraints; ++k)
            numbers.push_back(up_to(heaviest) >> up_to(trial % 8));
        for (Index c = 0; c < constraints; ++c) numbers.push_back(up_to(heaviest) * up_to(items) / 2);
        const Index* profits = &numbers[3];
        const auto sum = [&](Index row, Index chosen) {
            Index total = 0;
            for (Index item = 0; item < items; ++item)
                total += (chosen >> item & 1) * profits[row * items + item];
            return total;
        };
        const auto fits = [&](Index chosen) {
            for (Index c = 0; c < constraints; ++c) {
                if (sum(c + 1, chosen) > profits[(constraints + 1) * items + c]) return false;
            }
            return true;
        };
        Index best = 0;
        for (Index chosen = 0; chosen < 1 << items; ++chosen)
            best = fits(chosen) ? greatest(best, sum(0, chosen)) : best;

        const std::string settings = fmt::format(
            "problem.knapsack={} problem.layout=single compute.backend=cpu compute.threads=1 stop.target={}",
            scratch.write("k.txt", fmt::format("{}", fmt::join(numbers, " "))).string(), best);
        const Datasets run = run_to_end(settings);
        Index chosen = 0;
        for (Index item = 0; item < items; ++item)
            chosen |= static_cast<Index>(run.at("/best/position")[static_cast<std::size_t>(item)]) << item;
        EXPECT_TRUE(fits(chosen)) << trial;
        EXPECT_EQ(sum(0, chosen), best) << trial;
        EXPECT_THAT(run.at("/best/value"), ElementsAre(best)) << trial;
        EXPECT_GE(knapsack::upper_bound(*knapsack::instance_of(config_of(settings).problem)), best) << trial;
    }
}

}  // namespace knapsacks
}  // namespace rookery::test
