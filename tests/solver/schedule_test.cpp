#include <gmock/gmock.h>

#include "src/solver/auto_recipe.hpp"
#include "src/solver/history.hpp"
#include "src/solver/launch_sizer.hpp"
#include "src/solver/stopping.hpp"

namespace rookery::test {

TEST(Partition, SharesAreContiguousAndDifferByOneAtMost) {
    EXPECT_THAT((std::vector{even_share(7, 3, 0).count, even_share(7, 3, 1).first, even_share(7, 3, 1).count,
                             even_share(7, 3, 2).first, even_share(7, 3, 2).count}),
                testing::ElementsAre(3, 3, 2, 5, 2));
}

TEST(History, StaysBoundedAndEvenOverAHundredMillionIterations) {
    History history(7);
    for (Index iteration = 0; iteration <= 100'000'000; iteration += 7) {
        history.record({iteration, 0, {}, 0});
        if (std::ssize(history.rows()) > History::capacity) FAIL() << "at iteration " << iteration;
    }
    const auto& rows = history.rows();
    EXPECT_GT(std::ssize(rows), History::capacity / 2);
    for (std::size_t k = 0; k < rows.size(); ++k)
        ASSERT_EQ(rows[k].iteration, static_cast<Index>(k) * rows[1].iteration);
}

TEST(History, GivesTheSameEarlierBestBeforeAndAfterTheRowThatThinsIt) {
    History history(1);
    const auto record = [&](Index iteration) {
        history.record({iteration, 0, {0, -static_cast<double>(iteration)}, 0});
    };
    for (Index iteration = 0; iteration < History::capacity; ++iteration) record(iteration);
    EXPECT_EQ(history.best_by(101, History::capacity - 1)->value, -101);
    EXPECT_EQ(history.best_by(101, History::capacity)->value, -100);
    record(History::capacity);
    EXPECT_EQ(history.best_by(101, History::capacity)->value, -100);
}

TEST(LaunchSizer, NeverPlansHalfASecondUnlessOneIterationTakesIt) {
    for (const double iteration_seconds : {1e-7, 1e-4, 0.03, 2.0}) {
        LaunchSizer sizer;
        for (int launch = 0; launch < 20; ++launch) {
            const double seconds = static_cast<double>(sizer.next()) * iteration_seconds;
            EXPECT_LE(seconds, std::max(0.5, iteration_seconds));
            sizer.observe(sizer.next(), seconds + 1e-5);
        }
        EXPECT_GT(static_cast<double>(sizer.next()) * iteration_seconds, LaunchSizer::aim_seconds / 2);
    }
}

TEST(AutoRecipe, IsThatOfAnOdeOnlyIfTheCodeAdvancesOne) {
    const auto groups_for = [](const char* source) {
        Problem problem;
        problem.dimensions = 3;
        problem.objective.source.text = source;
        return recipe_for(problem, BackendKind::cpu).mix.size();
    };
    for (const char* source : {"ode.advance_to(1);", "#  define STEP(t) \\\n  ode.advance_to(t)\nSTEP(1);",
                               "while (t < 1'000) ode.advance_to(++t);", "f(R\"(a)\"); ode.advance_to(1);"})
        EXPECT_EQ(groups_for(source), 2U) << source;
    for (const char* source :
         {"f(); // ode.advance_to(1);", "/* advance_to */ f();", "#line 1 \"advance_to.cpp\"\nf();"})
        EXPECT_EQ(groups_for(source), 4U) << source;
}

class Stopping : public testing::Test {
  protected:
    StopRules rules;
    Progress progress{.iteration = 100, .evaluations = 950, .seconds = 3};
    BestScore record{{0, -5}, 40};
    StopInputs inputs{.at_epoch_end = true, .iteration_seconds = 0.25, .iteration_evaluations = 20};
};

TEST_F(Stopping, ATargetMayBeNegativeAndNeedsAFeasiblePointAtAnEpochsEnd) {
    rules.target = -5.5;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), std::nullopt);
    rules.target = -5;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "target");
    EXPECT_EQ(reason_to_stop(rules, progress, record, {.iteration_evaluations = 20}), std::nullopt);
    record.best.violation = 1;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), std::nullopt);
}

TEST_F(Stopping, AStallCountsFromTheLastGain) {
    rules.stall = 61;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), std::nullopt);
    rules.stall = 60;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "stall");
}

TEST_F(Stopping, ABoundProvesAPointOptimalAndPatienceSettlesTheRest) {
    rules = {.when_settled = true, .patience = 61, .bound = -6};
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), std::nullopt);
    rules.patience = 60;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "settled");
    rules.bound = -5;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "optimal");
}

TEST_F(Stopping, TheBudgetOfEvaluationsCoversRestartsToo) {
    rules.evaluations = 1000;
    EXPECT_EQ(iterations_allowed(rules, progress, inputs), 2);
    inputs.restart_evaluations = 40;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "evaluations");
}

TEST_F(Stopping, NoIterationIsBegunThatWouldEndFarTooLate) {
    rules.seconds = 4;
    EXPECT_EQ(iterations_allowed(rules, progress, inputs), 4);
    inputs.iteration_seconds = 2;
    EXPECT_EQ(reason_to_stop(rules, progress, record, inputs), "seconds");
}

}  // namespace rookery::test
