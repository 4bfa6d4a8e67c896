// The solver as a program would embed it: from arrays in memory, with no MPI, file or console.
#include "src/solver/solver.hpp"

#include <gmock/gmock.h>

#include <future>
#include <latch>
#include <set>
#include <thread>

#include "kernels/algorithms/registry.hpp"
#include "kernels/objective_code/builtins.hpp"

namespace rookery::test {
namespace {

Specification in_a_box(ObjectiveCode objective, const std::string& algorithm) {
    Specification specification;
    Problem& problem = specification.problem;
    problem.objective = std::move(objective);
    problem.dimensions = 3;
    problem.start_lower = problem.lower = Coordinates(std::vector{-4.0, 1.0, -2.0});
    problem.start_upper = problem.upper = Coordinates(std::vector{4.0, 3.0, 5.0});
    specification.compute = {.backend = BackendKind::cpu, .threads = 2};
    specification.stop.iterations = 300;
    Parameters parameters;
    parameters.set("islands.count", Index{3});
    parameters.set("islands.interval", Index{7});
    specification.use_algorithm(*std::ranges::find(algorithms(), algorithm, &Algorithm::name), parameters);
    return specification;
}

Specification sphere(const std::string& algorithm = "pso") {
    return in_a_box(code_of(*find_builtin("sphere")), algorithm);
}

Result solved(const Specification& specification, Index iterations_in_a_step = 1000) {
    Solver solver(specification, claim_hardware(specification.compute));
    while (solver.step(iterations_in_a_step)) {
    }
    return solver.result();
}

auto same_answer_as(const Result& expected) {
    return testing::AllOf(testing::Field(&Result::best_position, expected.best_position),
                          testing::Field(&Result::best_value, expected.best_value),
                          testing::Field(&Result::evaluations, expected.evaluations));
}

/// The sphere as a batch objective. From batch number `hangs_at` on it answers only when it is cancelled.
struct BatchSphere final : BatchObjective {
    void submit(std::vector<double> submitted) override {
        points = std::move(submitted);
        if (++batches == hangs_at) has_hung.count_down();
    }

    bool poll() override { return batches < hangs_at || cancelled; }
    void cancel() override { cancelled = true; }

    std::vector<Outcome<double>> outcomes() override {
        std::vector<Outcome<double>> all;
        for (auto x = points.begin(); x != points.end(); x += 3) {
            const double value = std::inner_product(x, x + 3, x, 0.0);
            all.push_back(cancelled ? Outcome<double>::outside() : Outcome<double>{{0, value}, true});
        }
        return all;
    }

    std::vector<double> points;
    Index batches = 0;
    Index hangs_at = std::numeric_limits<Index>::max();
    bool cancelled = false;
    std::latch has_hung{1};
};

Specification with_batches(std::shared_ptr<BatchSphere> objective) {
    return in_a_box(
        {.source = {}, .traits = {Form::batch, 0, true}, .scorers = {}, .batch = std::move(objective)}, "de");
}

}  // namespace

TEST(Solver, FindsTheOptimumInsideTheBox) {
    for (const Specification& specification : {sphere(), with_batches(std::make_shared<BatchSphere>())}) {
        const Result result = solved(specification);
        EXPECT_EQ(result.status, Status::done);
        EXPECT_NEAR(result.best_value, 1, 1e-6);
        EXPECT_THAT(result.best_position, testing::Pointwise(testing::DoubleNear(1e-3), {0.0, 1.0, 0.0}));
    }
}

TEST(Solver, GivesTheSameBitsHoweverItIsSteppedAndAsked) {
    const Specification specification = sphere();
    Solver solver(specification, claim_hardware(specification.compute));
    double best = HUGE_VAL;
    for (Index iteration = 1; solver.step(1); ++iteration) {
        const Result so_far = solver.result();
        ASSERT_EQ(so_far.iterations, iteration);
        ASSERT_EQ(so_far.stop_reason, "running");
        ASSERT_LE(so_far.best_value, std::exchange(best, so_far.best_value));
    }
    EXPECT_EQ(solver.stop_reason(), "iterations");
    EXPECT_FALSE(solver.step());
    EXPECT_THAT(solver.result(), same_answer_as(solved(specification)));
}

TEST(Solver, IsCancelledFromAnotherThreadAndKeepsItsBest) {
    struct Signaller final : Observer {
        void after_step(const ProgressReport& /*report*/) override {
            if (++steps == 3) is_under_way.count_down();
        }
        int steps = 0;
        std::latch is_under_way{1};
    } observer;
    Specification specification = sphere();
    specification.stop.iterations = most_iterations;
    Solver solver(specification, claim_hardware(specification.compute), {.observer = &observer});
    const std::jthread other([&] {
        observer.is_under_way.wait();
        solver.cancel();
    });
    while (solver.step()) {
    }
    const Result result = solver.result();
    EXPECT_EQ(result.stop_reason, "cancelled");
    EXPECT_EQ(result.status, Status::interrupted);
    Specification as_long = specification;
    as_long.stop.iterations = result.iterations;
    EXPECT_THAT(result, same_answer_as(solved(as_long)));
}

TEST(Solver, CancelsABatchThatIsOutAndUndoesItsIteration) {
    const auto objective = std::make_shared<BatchSphere>();
    objective->hangs_at = 5;
    const Specification specification = with_batches(objective);
    Solver solver(specification, claim_hardware(specification.compute));
    const std::jthread other([&] {
        objective->has_hung.wait();
        solver.cancel();
    });
    while (solver.step()) {
    }
    Specification three_iterations = with_batches(std::make_shared<BatchSphere>());
    three_iterations.stop.iterations = 3;
    EXPECT_EQ(solver.stop_reason(), "cancelled");
    EXPECT_THAT(solver.result(), same_answer_as(solved(three_iterations)));
}

TEST(Solver, TwoRunAtOnceAndOneIsCancelledAlone) {
    Specification endless = sphere("pso");
    endless.stop.iterations = most_iterations;
    Solver background(endless, claim_hardware(endless.compute));
    auto running = std::async(std::launch::async, [&] {
        while (background.step()) {
        }
    });
    const Specification other = sphere("de");
    const Result beside = solved(other, 1);
    background.cancel();
    running.get();
    EXPECT_EQ(background.stop_reason(), "cancelled");
    EXPECT_EQ(beside.status, Status::done);
    EXPECT_THAT(solved(other), same_answer_as(beside));
}

TEST(Solver, GoesOnFromASnapshotInMemory) {
    const Specification specification = sphere();
    const Hardware hardware = claim_hardware(specification.compute);
    Solver first(specification, hardware);
    while (first.report().iteration < 10) first.step(1);
    std::map<std::string, std::vector<std::byte>> saved;
    for (const DistributedArray& array : first.snapshot(true)) {
        saved[array.path].resize(static_cast<std::size_t>(array.mine.size() * bytes_of(array.element)));
        array.get(array.mine, saved[array.path].data());
    }

    Solver second(specification, hardware);
    second.start(EarlierStart{0, Score<double>::worst(), {}, [&](const std::vector<DistributedArray>& state) {
                                  for (const DistributedArray& array : state)
                                      array.put(array.mine, saved.at(array.path).data());
                                  return History(specification.islands.interval);
                              }});
    EXPECT_EQ(second.report().iteration, 10);
    while (second.step()) {
    }
    EXPECT_THAT(second.result(), same_answer_as(solved(specification)));
}

TEST(Solver, RefusesIslandsThatCannotFit) {
    Specification specification = sphere();
    specification.compute.memory = 100;
    EXPECT_THAT([&] { Solver(specification, claim_hardware(specification.compute)); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("100 bytes under compute.memory")));
}

TEST(Solver, RefusesAnUnsoundSpecificationByItsKey) {
    const auto refuses = [](const char* key) {
        return testing::ThrowsMessage<InputError>(testing::HasSubstr(key));
    };
    for (const char* key :
         {"islands.interval", "islands.count", "algorithm.population", "algorithm.misspelt"}) {
        Parameters parameters;
        parameters.set(key, Index{0});
        EXPECT_THAT([&] { sphere().use_algorithm(algorithms().front(), parameters); }, refuses(key));
    }
    Specification specification = sphere();
    specification.stop.evaluations = 10;
    EXPECT_THAT([&] { solved(specification); }, refuses("stop.evaluations"));
    specification.groups.clear();
    EXPECT_THAT([&] { solved(specification); }, refuses("no group"));

    const Specification batches = with_batches(std::make_shared<BatchSphere>());
    Hardware gpu;
    gpu.kind = BackendKind::cuda;
    EXPECT_THAT([&] { Solver(batches, gpu); }, refuses("compute.backend"));
}

TEST(Partition, InterleavesAMixSoThatAnyShareHoldsItsFairPart) {
    Specification specification = sphere();
    for (const std::vector<Index>& counts :
         {std::vector<Index>{3, 5}, {1, 1, 1}, {64, 1, 31}, {2, 7, 100, 13}}) {
        specification.groups.resize(counts.size(), specification.groups.front());
        for (std::size_t group = 0; group < counts.size(); ++group)
            specification.groups[group].islands = counts[group];
        for (const int ranks : {1, 2, 3}) {
            std::vector<Index> next(counts.size());
            std::set<Word64> seeds;
            for (int rank = 0; rank < ranks; ++rank) {
                const auto shares =
                    shares_of_groups(specification, setup_for(specification, {ranks, 1}, rank));
                for (std::size_t group = 0; group < counts.size(); ++group) {
                    const Range own = shares[group].setup.islands;
                    EXPECT_TRUE(own.count == 0 || own.first == next[group]);
                    EXPECT_LE(std::abs(own.count - counts[group] / ranks), 2);
                    next[group] += own.count;
                    seeds.insert(shares[group].setup.seed);
                }
            }
            EXPECT_EQ(next, counts);
            EXPECT_EQ(seeds.size(), counts.size());
        }
    }
}

}  // namespace rookery::test
