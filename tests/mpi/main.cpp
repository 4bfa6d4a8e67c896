// Every rank runs every test, and a failure on any fails the job.
#include <gtest/gtest.h>

#include "mpi/session.hpp"

int main(int argc, char** argv) {
    const rookery::mpi::Session session(argc, argv);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
