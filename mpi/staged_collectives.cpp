#include "mpi/device_collectives.hpp"

namespace rookery::mpi {
namespace {

class StagedCollectives final : public Collectives {
  public:
    StagedCollectives(std::unique_ptr<Communicator> ranks, DeviceCopy copy)
        : ranks_(std::move(ranks)), copy_(std::move(copy)) {}

    void allreduce_bits(void* buffer, std::size_t bytes) const override {
        std::vector<std::byte> staged = fetch(buffer, bytes);
        ranks_->allreduce_bits(staged.data(), bytes);
        copy_(staged.data(), buffer, bytes);
    }

    void ring_shift(const void* out, void* in, std::size_t bytes, int step) const override {
        std::vector<std::byte> arrived(bytes);
        ranks_->ring_shift(fetch(out, bytes).data(), arrived.data(), bytes, step);
        copy_(arrived.data(), in, bytes);
    }

    void allgather_bytes(const void* own, void* all, std::size_t bytes_each) const override {
        std::vector<std::byte> gathered(bytes_each * static_cast<std::size_t>(ranks_->size()));
        ranks_->allgather_bytes(fetch(own, bytes_each).data(), gathered.data(), bytes_each);
        copy_(gathered.data(), all, gathered.size());
    }

  private:
    std::vector<std::byte> fetch(const void* device, std::size_t bytes) const {
        std::vector<std::byte> staged(bytes);
        copy_(device, staged.data(), bytes);
        return staged;
    }

    std::unique_ptr<Communicator> ranks_;
    DeviceCopy copy_;
};

}  // namespace

std::unique_ptr<Collectives> staged_collectives(std::unique_ptr<Communicator> ranks, DeviceCopy copy) {
    return std::make_unique<StagedCollectives>(std::move(ranks), std::move(copy));
}

}  // namespace rookery::mpi
