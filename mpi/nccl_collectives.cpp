#include <fmt/format.h>
#include <nccl.h>

#include <cstdint>
#include <exception>
#include <stdexcept>

#include "mpi/device_collectives.hpp"

namespace rookery::mpi {
namespace {

void check(ncclResult_t status, const char* call, int line) {
    if (status == ncclSuccess) return;
    throw std::runtime_error(fmt::format("{} failed at {}:{}: {}. {} (NCCL_DEBUG=WARN tells more)", call,
                                         __FILE__, line, ncclGetErrorString(status),
                                         ncclGetLastError(nullptr)));
}

#define ROOKERY_NCCL_CHECK(call) check(call, #call, __LINE__)

class NcclCollectives final : public Collectives {
  public:
    NcclCollectives(const Communicator& ranks, void* stream)
        : rank_(ranks.rank()), size_(ranks.size()), stream_(static_cast<cudaStream_t>(stream)) {
        ncclUniqueId id{};
        if (ranks.is_root()) ROOKERY_NCCL_CHECK(ncclGetUniqueId(&id));
        ranks.broadcast_bytes(std::as_writable_bytes(std::span(&id, 1)), 0);
        ROOKERY_NCCL_CHECK(ncclCommInitRank(&comm_, size_, id, rank_));
    }

    NcclCollectives(const NcclCollectives&) = delete;
    NcclCollectives& operator=(const NcclCollectives&) = delete;

    ~NcclCollectives() override {
        // An orderly end would wait for collectives that a failed run never finishes. An abort waits for the
        // node's other ranks to abort, so the ranks agree on a failure before any of them unwinds this far.
        if (std::uncaught_exceptions() > 0) {
            ncclCommAbort(comm_);
        } else {
            ncclCommDestroy(comm_);
        }
    }

    void allreduce_bits(void* buffer, std::size_t bytes) const override {
        ROOKERY_NCCL_CHECK(ncclAllReduce(buffer, buffer, bytes / sizeof(std::uint32_t), ncclUint32, ncclSum,
                                         comm_, stream_));
    }

    void ring_shift(const void* out, void* in, std::size_t bytes, int step) const override {
        ROOKERY_NCCL_CHECK(ncclGroupStart());
        ROOKERY_NCCL_CHECK(ncclSend(out, bytes, ncclUint8, (rank_ + size_ + step) % size_, comm_, stream_));
        ROOKERY_NCCL_CHECK(ncclRecv(in, bytes, ncclUint8, (rank_ + size_ - step) % size_, comm_, stream_));
        ROOKERY_NCCL_CHECK(ncclGroupEnd());
    }

    void allgather_bytes(const void* own, void* all, std::size_t bytes_each) const override {
        ROOKERY_NCCL_CHECK(ncclAllGather(own, all, bytes_each, ncclUint8, comm_, stream_));
    }

    void check_health() const override {
        ncclResult_t a_collective = ncclSuccess;
        ROOKERY_NCCL_CHECK(ncclCommGetAsyncError(comm_, &a_collective));
        ROOKERY_NCCL_CHECK(a_collective);
    }

  private:
    int rank_;
    int size_;
    cudaStream_t stream_;
    ncclComm_t comm_ = nullptr;
};

}  // namespace

std::unique_ptr<Collectives> nccl_collectives(const Communicator& ranks, void* stream) {
    return std::make_unique<NcclCollectives>(ranks, stream);
}

}  // namespace rookery::mpi
