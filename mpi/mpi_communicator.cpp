#include "mpi/mpi_communicator.hpp"

#include <cstdint>
#include <cstdio>
#include <limits>
#include <thread>

#include "mpi/check.hpp"

namespace rookery::mpi {
namespace {

/// Calls piece(offset, count) on pieces of a buffer that are small enough for MPI's int counts.
template <class Piece>
void in_pieces(std::size_t bytes, Piece piece) {
    constexpr std::size_t most = std::size_t{1} << 30;
    for (std::size_t offset = 0; offset < bytes; offset += most)
        piece(offset, static_cast<int>(std::min(bytes - offset, most)));
}

class MpiCommunicator final : public Communicator {
  public:
    /// Takes over `owned`.
    MpiCommunicator(MPI_Comm owned, std::chrono::seconds patience) : comm_(owned), patience_(patience) {
        ROOKERY_MPI_CHECK(MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN));
        ROOKERY_MPI_CHECK(MPI_Comm_rank(comm_, &rank_));
        ROOKERY_MPI_CHECK(MPI_Comm_size(comm_, &size_));
        ROOKERY_MPI_CHECK(MPI_Comm_dup(comm_, &failures_));
    }

    MpiCommunicator(const MpiCommunicator&) = delete;
    MpiCommunicator& operator=(const MpiCommunicator&) = delete;

    ~MpiCommunicator() override {
        MPI_Comm_free(&failures_);
        MPI_Comm_free(&comm_);
    }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    std::unique_ptr<Communicator> split(int colour) const override {
        MPI_Comm part = MPI_COMM_NULL;
        ROOKERY_MPI_CHECK(MPI_Comm_split(comm_, colour, rank_, &part));
        return std::make_unique<MpiCommunicator>(part, patience_);
    }

    std::unique_ptr<Communicator> node() const override {
        MPI_Comm part = MPI_COMM_NULL;
        ROOKERY_MPI_CHECK(MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &part));
        return std::make_unique<MpiCommunicator>(part, patience_);
    }

    void allreduce_bits(void* buffer, std::size_t bytes) const override {
        in_pieces(bytes, [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Allreduce(MPI_IN_PLACE, static_cast<std::byte*>(buffer) + offset,
                                            count / int{sizeof(std::uint32_t)}, MPI_UINT32_T, MPI_BOR,
                                            comm_));
        });
    }

    void allgather_bytes(const void* own, void* all, std::size_t bytes_each) const override {
        if (bytes_each > std::numeric_limits<int>::max())
            throw std::length_error("a gather is past MPI's 2 GiB");
        const int count = static_cast<int>(bytes_each);
        ROOKERY_MPI_CHECK(MPI_Allgather(own, count, MPI_BYTE, all, count, MPI_BYTE, comm_));
    }

    void ring_shift(const void* out, void* in, std::size_t bytes, int step) const override {
        in_pieces(bytes, [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Sendrecv(static_cast<const std::byte*>(out) + offset, count, MPI_BYTE,
                                           (rank_ + size_ + step) % size_, 0,
                                           static_cast<std::byte*>(in) + offset, count, MPI_BYTE,
                                           (rank_ + size_ - step) % size_, 0, comm_, MPI_STATUS_IGNORE));
        });
    }

    void broadcast_bytes(std::span<std::byte> bytes, int root) const override {
        in_pieces(bytes.size(), [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Bcast(&bytes[offset], count, MPI_BYTE, root, comm_));
        });
    }

    // A synchronous send keeps a quick rank from piling its pieces up in the receiver's memory.
    void send(std::span<const std::byte> bytes, int to) const override {
        in_pieces(bytes.size(), [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Ssend(&bytes[offset], count, MPI_BYTE, to, 0, comm_));
        });
    }

    void receive(std::span<std::byte> bytes, int from) const override {
        in_pieces(bytes.size(), [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Recv(&bytes[offset], count, MPI_BYTE, from, 0, comm_, MPI_STATUS_IGNORE));
        });
    }

    std::optional<int> waiting_sender() const override {
        int waits = 0;
        MPI_Status status{};
        ROOKERY_MPI_CHECK(MPI_Iprobe(MPI_ANY_SOURCE, 0, comm_, &waits, &status));
        return waits != 0 ? std::optional(status.MPI_SOURCE) : std::nullopt;
    }

    // This uses the non-blocking reduction as fail() must, since a blocking one would not match it.
    void check_all_ranks() const override {
        int failing = size_;
        MPI_Request request = MPI_REQUEST_NULL;
        ROOKERY_MPI_CHECK(MPI_Iallreduce(MPI_IN_PLACE, &failing, 1, MPI_INT, MPI_MIN, failures_, &request));
        ROOKERY_MPI_CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE));
        if (failing < size_) throw_failure_of(failing, 0, {});
    }

    void fail(int status, const std::string& message) const override {
        int failing = rank_;
        MPI_Request request = MPI_REQUEST_NULL;
        bool well =
            MPI_Iallreduce(MPI_IN_PLACE, &failing, 1, MPI_INT, MPI_MIN, failures_, &request) == MPI_SUCCESS;
        // Higher ranks wait a little longer, so that the first abort silences them.
        const auto deadline =
            std::chrono::steady_clock::now() + patience_ + std::chrono::seconds(std::min(rank_, 3));
        for (int met = 0; well && std::chrono::steady_clock::now() < deadline;) {
            well = MPI_Test(&request, &met, MPI_STATUS_IGNORE) == MPI_SUCCESS;
            if (well && met != 0) throw_failure_of(failing, status, message);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        std::fputs(fmt::format("rookery: error: on rank {}: {}\n", rank_, message).c_str(), stderr);
        MPI_Abort(comm_, status);
    }

  private:
    [[noreturn]] void throw_failure_of(int rank, int status, std::string message) const {
        std::array head{status, static_cast<int>(message.size())};
        ROOKERY_MPI_CHECK(MPI_Bcast(head.data(), 2, MPI_INT, rank, failures_));
        status = head[0];
        message.resize(static_cast<std::size_t>(head[1]));
        ROOKERY_MPI_CHECK(MPI_Bcast(message.data(), head[1], MPI_CHAR, rank, failures_));
        throw SharedFailure(status, rank == 0 ? message : fmt::format("on rank {}: {}", rank, message));
    }

    MPI_Comm comm_;
    MPI_Comm failures_ =
        MPI_COMM_NULL;  ///< It keeps a failing rank from being matched with another collective.
    std::chrono::seconds patience_;
    int rank_ = 0;
    int size_ = 1;
};

}  // namespace

std::unique_ptr<Communicator> duplicate(MPI_Comm given, std::chrono::seconds patience) {
    int size = 1;
    if (given != MPI_COMM_NULL) ROOKERY_MPI_CHECK(MPI_Comm_size(given, &size));
    if (size == 1) return make_serial_communicator();
    MPI_Comm copy = MPI_COMM_NULL;
    ROOKERY_MPI_CHECK(MPI_Comm_dup(given, &copy));
    return std::make_unique<MpiCommunicator>(copy, patience);
}

}  // namespace rookery::mpi
