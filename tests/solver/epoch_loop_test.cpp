// The epoch loop on islands that follow a script, so that each of its decisions can be seen.
#include "src/solver/epoch_loop.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <thread>

namespace rookery::test {

using testing::ElementsAre;

/// Three islands of 10 members. An island's one coordinate is 100 times its number, plus the iteration.
class ScriptedIslands final : public Archipelago {
  public:
    explicit ScriptedIslands(Backend& backend) : backend_(backend) {}

    void seed(Index iteration, std::span<const Byte> chosen) override {
        for (std::size_t island = 0; island < chosen.size(); ++island) {
            if (chosen[island] == 0) continue;
            evaluations_ += 10;
            if (iteration > 0) calls.push_back(fmt::format("restart {} at {}", island, iteration));
        }
    }

    void advance(Range iterations) override {
        if (during_advance) during_advance(backend_);
        now = iterations.end() - 1;
        evaluations_ += 30 * iterations.count;
    }

    ArchipelagoStatus status() override {
        for (std::size_t island = 0; island < reports_.size(); ++island) {
            reports_.at(island).best = {0, value(static_cast<Index>(island), now)};
            reports_.at(island).converged = now >= converges_at;
        }
        ArchipelagoStatus summary{reports_, evaluations_};
        for (Index island = 1; island < std::ssize(reports_); ++island) summary.offer_leader(island);
        return summary;
    }

    void emigrate(Range islands, Index migrants, Index first_row) override {
        for (Index k = 0; k < islands.count * migrants; ++k)
            rows_.at(static_cast<std::size_t>(first_row + k)) = 100 * (islands.first + k / migrants) + now;
    }

    void immigrate(bool same_for_all, Index except_island) override {
        calls.push_back(same_for_all ? fmt::format("all but {} get {}", except_island, rows_[1])
                                     : fmt::format("each gets {} {} {}", rows_[1], rows_[2], rows_[3]));
    }

    Strided migrant_rows(Range which) const override {
        return {reinterpret_cast<std::byte*>(rows_.data() + which.first), sizeof(Index), sizeof(Index),
                which.count};
    }

    void read_positions(Range which, Range /*columns*/, double* out) override {
        std::copy_n(rows_.begin() + which.first, which.count, out);
    }

    Index evaluations_per_iteration() const override { return 10; }
    Index migrant_capacity() const override { return 4; }
    StateArray incumbent_position() const override {
        return StateArray::numbers("position", rows_.data(), 1);
    }

    std::vector<StateArray> state() override {
        StateArray array = StateArray::numbers("now", &now, 1);
        array.by_island = false;
        return {array};
    }

    std::function<double(Index island, Index iteration)> value = [](Index island, Index iteration) {
        return island == 1 ? -static_cast<double>(iteration) : 1.0;
    };
    std::function<void(Backend&)> during_advance;
    Index converges_at = 1000;
    Index now = 0;
    std::vector<std::string> calls;

  private:
    Backend& backend_;
    std::array<IslandReport, 3> reports_{};
    mutable std::array<Index, 5> rows_{};
    Index evaluations_ = 0;
};

class EpochLoopTest : public testing::Test {
  protected:
    explicit EpochLoopTest(IslandRules rules = {.interval = 4})
        : specification(three_islands(scripted, rules)) {
        resources.backend().commit();
    }

    static Specification three_islands(const Algorithm& algorithm, IslandRules rules) {
        Specification made;
        made.problem.dimensions = 1;
        made.groups = {{&algorithm, {}, 3, 10, 10}};
        made.islands = rules;
        made.stop.iterations = 10;
        return made;
    }

    /// Returns the iteration after each launch.
    std::vector<Index> run() {
        std::vector<Index> stops;
        for (loop.seed(); !loop.stop_reason(); stops.push_back(loop.status.progress.iteration))
            loop.launch(1000);
        return stops;
    }

    double best_position() {
        return loop.incumbent->gather_position(loop.incumbent->best(loop.status.leader())).at(0);
    }

    Algorithm scripted{"scripted", "", 1, {}, nullptr, [](Backend& backend, const IslandSetup& /*setup*/) {
                           return std::unique_ptr<Archipelago>(std::make_unique<ScriptedIslands>(backend));
                       }};
    Specification specification;
    RankResources resources{specification, assume_hardware({.backend = BackendKind::cpu}), {}, 0};
    ScriptedIslands& islands = dynamic_cast<ScriptedIslands&>(resources.islands());
    Observer observer;
    LoopContext context{specification, mpi::serial_communicator(), resources, observer, {}};
    EpochLoop loop{context, 0};
};

TEST_F(EpochLoopTest, NoLaunchCrossesAnEpochsEndAndEachEndIsRecorded) {
    EXPECT_THAT(run(), testing::IsSupersetOf({4, 8, 10}));
    EXPECT_EQ(loop.stop_reason(), "iterations");
    const auto row = [](Index iteration, Index evaluations) {
        return testing::AllOf(testing::Field(&History::Row::iteration, iteration),
                              testing::Field(&History::Row::evaluations, evaluations));
    };
    EXPECT_THAT(loop.history.rows(), ElementsAre(row(0, 30), row(4, 150), row(8, 270)));
    EXPECT_THAT(islands.calls, testing::IsEmpty());
}

TEST_F(EpochLoopTest, TheResultCountsGainsThatTheRecordHasNotSeen) {
    run();
    EXPECT_EQ(loop.incumbent->record.best.value, -8);
    EXPECT_EQ(loop.report().best_value, -10);
    EXPECT_EQ(best_position(), 110);
}

TEST_F(EpochLoopTest, TheLeaderGoesToEveryOtherIslandAfterEachEpoch) {
    specification.islands = {4, IslandTopology::leader, 1};
    run();
    EXPECT_THAT(islands.calls, ElementsAre("all but 1 get 104", "all but 1 get 108"));
}

TEST_F(EpochLoopTest, ARingPassesEachIslandsBestToTheNext) {
    specification.islands = {4, IslandTopology::ring, 1};
    run();
    EXPECT_THAT(islands.calls, ElementsAre("each gets 204 4 104", "each gets 208 8 108"));
}

TEST_F(EpochLoopTest, ATieGoesToTheLowestIslandAndTheIncumbentOutlivesIt) {
    islands.value = [](Index island, Index iteration) { return island > 0 && iteration == 4 ? -1.0 : 1.0; };
    run();
    EXPECT_EQ(loop.incumbent->record.last_gain, 4);
    EXPECT_EQ(best_position(), 104);
}

TEST_F(EpochLoopTest, OnlyStaleIslandsRestartAndTheLastEpochIsNotChargedForIt) {
    specification.groups.front().restart = 4;
    specification.stop.iterations = 12;
    run();
    // A restarted island has no best, so its first epoch counts as a gain.
    EXPECT_THAT(islands.calls, ElementsAre("restart 0 at 4", "restart 2 at 4"));
    EXPECT_EQ(loop.status.stop_inputs.restart_evaluations, 20);
    EXPECT_EQ(loop.status.progress.evaluations, 30 + 12 * 30 + 20);
}

TEST_F(EpochLoopTest, TheBudgetOfEvaluationsIsNeverOverdrawn) {
    specification.groups.front().restart = 4;
    specification.stop.evaluations = 199;
    run();
    EXPECT_EQ(loop.stop_reason(), "evaluations");
    EXPECT_EQ(loop.status.progress.evaluations, 150);
}

TEST_F(EpochLoopTest, ATargetIsTestedOnlyAtAnEpochsEnd) {
    specification.stop.target = -5;
    EXPECT_EQ(run().back(), 8);
    EXPECT_EQ(loop.stop_reason(), "target");
}

TEST_F(EpochLoopTest, ConvergenceEndsARunThatHasNoRestarts) {
    islands.converges_at = 3;
    EXPECT_EQ(run().back(), 4);
    EXPECT_EQ(loop.stop_reason(), "converged");
}

TEST_F(EpochLoopTest, AnIterationThatIsCutShortIsUndoneButItsBestIsKept) {
    islands.during_advance = [&](const Backend& backend) {
        context.cancelled = true;
        while (!backend.skips_scoring()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    };
    EXPECT_THAT(run(), ElementsAre(0));
    EXPECT_EQ(loop.stop_reason(), "cancelled");
    EXPECT_TRUE(loop.made_no_headway());
    EXPECT_EQ(islands.now, 0);
    EXPECT_EQ(loop.status.progress.evaluations, 30);
    EXPECT_EQ(best_position(), 101);
}

struct LaggedLeaderTest : EpochLoopTest {
    LaggedLeaderTest() : EpochLoopTest({4, IslandTopology::leader, 1, 1}) {
        specification.stop.iterations = 14;
    }
};

struct LaggedRingTest : EpochLoopTest {
    LaggedRingTest() : EpochLoopTest({4, IslandTopology::ring, 1, 2}) { specification.stop.iterations = 18; }
};

TEST_F(LaggedLeaderTest, MigrantsArriveAnEpochLaterAndSkipTheIslandThatLedThen) {
    islands.value = [](Index island, Index iteration) { return island == iteration / 4 % 3 ? 0.0 : 1.0; };
    run();
    EXPECT_THAT(islands.calls, ElementsAre("all but 1 get 104", "all but 2 get 208"));
}

TEST_F(LaggedRingTest, MigrantsArriveTwoEpochsLater) {
    run();
    EXPECT_THAT(islands.calls, ElementsAre("each gets 204 4 104", "each gets 208 8 108"));
}

TEST_F(LaggedLeaderTest, TheIncumbentIsThePointThatLedAtItsEpochsEnd) {
    islands.value = [](Index island, Index iteration) { return island == 2 && iteration == 8 ? -1.0 : 1.0; };
    run();
    loop.refresh();
    EXPECT_EQ(loop.incumbent->record.last_gain, 8);
    EXPECT_EQ(best_position(), 208);
}

TEST_F(LaggedLeaderTest, TheIslandsGoOnBeforeALaunchIsHeardOfButNeverOverdrawTheBudget) {
    specification.stop = {.evaluations = 3029};
    bool has_run_ahead = false;
    islands.during_advance = [&](const Backend& /*backend*/) {
        has_run_ahead |= loop.status.progress.evaluations < 30 + 30 * islands.now;
    };
    run();
    EXPECT_TRUE(has_run_ahead);
    EXPECT_EQ(loop.stop_reason(), "evaluations");
    EXPECT_EQ(loop.status.progress.evaluations, 3000);
    EXPECT_EQ(islands.now, 99);
}

TEST_F(LaggedLeaderTest, ACancellationIsHeardAfterOneMoreLaunch) {
    specification.stop.iterations = 1000;
    for (loop.seed(); islands.now < 40;) loop.launch(1);
    context.cancelled = true;
    while (!loop.stop_reason()) loop.launch(1);
    EXPECT_EQ(loop.stop_reason(), "cancelled");
    EXPECT_LE(islands.now, 42);
    EXPECT_EQ(loop.status.progress.evaluations, 30 + 30 * islands.now);
}

}  // namespace rookery::test
