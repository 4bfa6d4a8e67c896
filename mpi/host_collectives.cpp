#include <cstdint>
#include <cstring>

#include "mpi/check.hpp"
#include "mpi/collectives.hpp"

namespace rookery::mpi {
namespace {

class HostCollectives final : public Collectives {
  public:
    explicit HostCollectives(Communicator ranks) : ranks_(std::move(ranks)) {}

    void allreduce_bits(std::byte* buffer, std::size_t bytes) override {
        if (ranks_.size() == 1) return;
        in_pieces(bytes, [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Allreduce(MPI_IN_PLACE, buffer + offset, count / int{sizeof(std::uint32_t)},
                                            MPI_UINT32_T, MPI_BOR, ranks_.handle()));
        });
    }

    void ring_shift(const std::byte* out, std::byte* in, std::size_t bytes, int step) override {
        const int size = ranks_.size();
        if (size == 1) {
            std::memmove(in, out, bytes);
            return;
        }
        in_pieces(bytes, [&](std::size_t offset, int count) {
            ROOKERY_MPI_CHECK(MPI_Sendrecv(
                out + offset, count, MPI_BYTE, (ranks_.rank() + size + step) % size, 0, in + offset, count,
                MPI_BYTE, (ranks_.rank() + size - step) % size, 0, ranks_.handle(), MPI_STATUS_IGNORE));
        });
    }

    void allgather(const std::byte* own, std::byte* all, std::size_t bytes_each) override {
        ranks_.allgather_bytes(own, all, bytes_each);
    }

    std::size_t size() const { return static_cast<std::size_t>(ranks_.size()); }

  private:
    Communicator ranks_;
};

class StagedCollectives final : public Collectives {
  public:
    StagedCollectives(const Communicator& ranks, DeviceCopy copy) : host_(ranks), copy_(std::move(copy)) {}

    void allreduce_bits(std::byte* buffer, std::size_t bytes) override {
        std::vector<std::byte> staged = fetch(buffer, bytes);
        host_.allreduce_bits(staged.data(), bytes);
        copy_(staged.data(), buffer, bytes);
    }

    void ring_shift(const std::byte* out, std::byte* in, std::size_t bytes, int step) override {
        std::vector<std::byte> arrived(bytes);
        host_.ring_shift(fetch(out, bytes).data(), arrived.data(), bytes, step);
        copy_(arrived.data(), in, bytes);
    }

    void allgather(const std::byte* own, std::byte* all, std::size_t bytes_each) override {
        std::vector<std::byte> gathered(bytes_each * host_.size());
        host_.allgather(fetch(own, bytes_each).data(), gathered.data(), bytes_each);
        copy_(gathered.data(), all, gathered.size());
    }

  private:
    std::vector<std::byte> fetch(const std::byte* device, std::size_t bytes) const {
        std::vector<std::byte> staged(bytes);
        copy_(device, staged.data(), bytes);
        return staged;
    }

    HostCollectives host_;
    DeviceCopy copy_;
};

}  // namespace

std::unique_ptr<Collectives> host_collectives(const Communicator& ranks) {
    return std::make_unique<HostCollectives>(ranks);
}

std::unique_ptr<Collectives> staged_collectives(const Communicator& ranks, DeviceCopy copy) {
    return std::make_unique<StagedCollectives>(ranks, std::move(copy));
}

}  // namespace rookery::mpi
