#include <gmock/gmock.h>

#include "mpi/binding.hpp"
#include "mpi/mpi_communicator.hpp"
#include "rookery/rookery.hpp"

namespace rookery::mpi {

TEST(Binding, RanksTakeTheNodesGpusInTurnAndShareItsCores) {
    EXPECT_THAT((std::vector{gpu_for(3, 4), gpu_for(3, 1), gpu_for(3, 2)}), testing::ElementsAre(3, 0, 1));
    const auto world = duplicate(MPI_COMM_WORLD);
    EXPECT_EQ(fair_cores(*world, {0, 1, 2, 3, 4, 5}), 6 / world->size());
    EXPECT_EQ(fair_cores(*world, {2 * world->rank(), 2 * world->rank() + 1}), 2);
    EXPECT_EQ(nccl_sees_shared_gpu(*world, *world, "one"), world->size() > 1);
    EXPECT_FALSE(nccl_sees_shared_gpu(*world, *world, std::to_string(world->rank())));
}

TEST(Binding, NcclIsLeftRoomForEachCommunicatorThatAGridCanHave) {
    EXPECT_EQ(nccl_reserve_bytes(1), 0);
    EXPECT_EQ(nccl_reserve_bytes(3), 1'600'000'000);
    EXPECT_EQ(nccl_reserve_bytes(4), 3'200'000'000);
}

TEST(Collectives, CarryBitsUntouched) {
    const auto world = duplicate(MPI_COMM_WORLD);
    const std::vector<unsigned> nan_and_minus_zero{0x7fc00001, 0x80000000};
    std::vector<unsigned> words =
        world->rank() == world->size() - 1 ? nan_and_minus_zero : std::vector<unsigned>(2);
    world->allreduce_bits(words.data(), 2 * sizeof(unsigned));
    EXPECT_EQ(words, nan_and_minus_zero);

    const auto mine = static_cast<std::byte>(world->rank());
    std::byte arrived{99};
    world->ring_shift(&mine, &arrived, 1, 1);
    EXPECT_EQ(static_cast<int>(arrived), (world->rank() + world->size() - 1) % world->size());
}

TEST(Communicator, ListsOfUnequalLengthsAreJoinedInTheOrderOfTheRanks) {
    const auto world = duplicate(MPI_COMM_WORLD);
    const auto list_of = [](int rank) {
        return std::vector<int>(static_cast<std::size_t>(1 + rank % 2), rank);
    };
    std::vector<int> expected;
    for (int rank = 0; rank < world->size(); ++rank)
        std::ranges::copy(list_of(rank), std::back_inserter(expected));
    EXPECT_EQ(world->concatenate(list_of(world->rank()), [&](int rank) { return list_of(rank).size(); }),
              expected);
}

TEST(Communicator, ASummaryAddsCountsAndKeepsTheExtremes) {
    const auto world = duplicate(MPI_COMM_WORLD);
    const int last = world->size() - 1;
    const auto rank = static_cast<double>(world->rank());
    const Summary all =
        world->summarise({.sums = {1, world->rank()}, .maxima = {rank}, .least = {0, 7, -rank}});
    EXPECT_EQ(all.sums[0], world->size());
    EXPECT_EQ(all.sums[1], last * (last + 1) / 2);
    EXPECT_EQ(all.maxima[0], last);
    EXPECT_THAT(all.least, testing::ElementsAre(0, 7, -last));
}

TEST(Communicator, TheEntryWithTheLeastKeyReachesAllWhole) {
    const auto world = duplicate(MPI_COMM_WORLD);
    const auto entry_of = [](int rank) {
        std::vector<double> entry(100'000, rank);
        entry[0] = rank == 0 ? 1 : 0;
        entry[1] = 5;
        return entry;
    };
    std::vector<double> entry = entry_of(world->rank());
    world->begin_keep_least(std::as_writable_bytes(std::span(entry)))->wait();
    EXPECT_TRUE(entry == entry_of(std::min(1, world->size() - 1)));
}

TEST(Communicator, OneRanksFailureReachesAll) {
    const auto world = duplicate(MPI_COMM_WORLD);
    world->check_all_ranks();
    EXPECT_THAT(
        [&] { world->rank() == world->size() - 1 ? world->fail(2, "a cause") : world->check_all_ranks(); },
        testing::Throws<SharedFailure>(
            testing::AllOf(testing::Property(&SharedFailure::status, 2),
                           testing::Property(&SharedFailure::what, testing::EndsWith("a cause")))));
}

Request small_request(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"problem.name=griewank", "problem.dimensions=5", "stop.iterations=250",
                               "output.file=none", "compute.backend=cpu"});
    return {.overrides = more, .quiet = true};
}

TEST(Library, GivesEveryRankOfAnyCommunicatorTheSameAnswer) {
    const Result alone = run(small_request());
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, duplicate(MPI_COMM_WORLD)->rank() % 2, 0, &part);
    const Result together = run(small_request(), part);
    EXPECT_EQ(together.ranks, duplicate(part)->size());
    MPI_Comm_free(&part);
    EXPECT_EQ(together.status, Status::done);
    EXPECT_EQ(together.best_position, alone.best_position);
    EXPECT_EQ(together.evaluations, 400 * 251);
}

TEST(Library, RefusesRanksThatHoldDifferentProblems) {
    const auto world = duplicate(MPI_COMM_WORLD);
    if (world->size() == 1) GTEST_SKIP() << "it takes two to differ";
    EXPECT_THAT(
        [&] {
            run(small_request({"stop.iterations=" + std::to_string(100 + world->rank())}), MPI_COMM_WORLD);
        },
        testing::ThrowsMessage<Error>(
            testing::HasSubstr("stop.iterations = 101, and rank 0 has stop.iterations = 100")));
}

TEST(Library, ThrowsOnEveryRankWhenOneHasBadInput) {
    const auto world = duplicate(MPI_COMM_WORLD);
    const bool unlucky = world->rank() == world->size() - 1;
    EXPECT_THAT(
        [&] { run(unlucky ? small_request({"problem.shift=/absent"}) : small_request(), MPI_COMM_WORLD); },
        testing::Throws<Error>(
            testing::AllOf(testing::Property(&Error::status, Status::bad_input),
                           testing::Property(&Error::what, testing::HasSubstr("/absent")))));
    EXPECT_EQ(run(small_request(), MPI_COMM_WORLD).iterations, 250);
}

}  // namespace rookery::mpi
