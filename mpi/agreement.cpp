#include "mpi/agreement.hpp"

#include <cstdio>
#include <thread>

#include "mpi/check.hpp"

namespace rookery::mpi {

// Both sides use the non-blocking reduction, since a blocking one would not match it.
void Agreement::check_all_ranks() const {
    if (ranks_.size() == 1) return;
    int failing = ranks_.size();
    MPI_Request request = MPI_REQUEST_NULL;
    ROOKERY_MPI_CHECK(MPI_Iallreduce(MPI_IN_PLACE, &failing, 1, MPI_INT, MPI_MIN, ranks_.handle(), &request));
    ROOKERY_MPI_CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    if (failing < ranks_.size()) share(failing, 0, {});
}

void Agreement::fail(int status, const std::string& message) const {
    if (ranks_.size() == 1) throw SharedFailure(status, message);
    int failing = ranks_.rank();
    MPI_Request request = MPI_REQUEST_NULL;
    bool well =
        MPI_Iallreduce(MPI_IN_PLACE, &failing, 1, MPI_INT, MPI_MIN, ranks_.handle(), &request) == MPI_SUCCESS;
    // Higher ranks wait a little longer, so that the first abort silences them.
    const auto deadline =
        std::chrono::steady_clock::now() + patience_ + std::chrono::seconds(std::min(failing, 3));
    for (int met = 0; well && std::chrono::steady_clock::now() < deadline;) {
        well = MPI_Test(&request, &met, MPI_STATUS_IGNORE) == MPI_SUCCESS;
        if (well && met != 0) share(failing, status, message);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    std::fputs(fmt::format("rookery: error: on rank {}: {}\n", ranks_.rank(), message).c_str(), stderr);
    MPI_Abort(ranks_.handle(), status);
    std::abort();
}

void Agreement::share(int failing_rank, int status, std::string message) const {
    ranks_.broadcast(std::as_writable_bytes(std::span(&status, 1)), failing_rank);
    ranks_.broadcast(message, failing_rank);
    throw SharedFailure(status,
                        failing_rank == 0 ? message : fmt::format("on rank {}: {}", failing_rank, message));
}

}  // namespace rookery::mpi
