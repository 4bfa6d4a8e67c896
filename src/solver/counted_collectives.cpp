#include "src/solver/counted_collectives.hpp"

#include "kernels/cuda/backend.hpp"
#include "kernels/system/stopwatch.hpp"
#include "mpi/device_collectives.hpp"

namespace rookery {

void CountedCollectives::connect(std::unique_ptr<mpi::Communicator> ranks, const Hardware& hardware,
                                 Backend& backend) {
    if (hardware.kind == BackendKind::cpu) {
        collectives_ = std::move(ranks);
    } else if (hardware.kind == BackendKind::cuda && !hardware.gpus_are_shared) {
        collectives_ = mpi::nccl_collectives(*ranks, static_cast<cuda::Backend&>(backend).stream());
    } else {
        collectives_ = mpi::staged_collectives(
            std::move(ranks), [&backend](const void* from, void* to, std::size_t bytes) {
                backend.copy(static_cast<const std::byte*>(from), static_cast<std::byte*>(to),
                             static_cast<Index>(bytes));
                backend.wait();
            });
    }
}

template <class Collective>
void CountedCollectives::carry(Index bytes, Collective collective) {
    if (awaited_ != nullptr) awaited_->wait();
    const Stopwatch watch;
    collective(static_cast<std::size_t>(bytes));
    if (awaited_ != nullptr) awaited_->wait();
    ++traffic.collectives;
    traffic.bytes += bytes;
    traffic.seconds += watch.seconds();
}

void CountedCollectives::allgather(const void* own, void* all, Index bytes_each) {
    carry(bytes_each, [&](std::size_t size) { collectives_->allgather_bytes(own, all, size); });
}

void CountedCollectives::ring_shift(const void* out, void* in, Index bytes, int step) {
    carry(bytes, [&](std::size_t size) { collectives_->ring_shift(out, in, size, step); });
}

void CountedCollectives::allreduce_bits(void* buffer, Index bytes) {
    carry(bytes, [&](std::size_t size) { collectives_->allreduce_bits(buffer, size); });
}

void CountedCollectives::check_health() const {
    if (collectives_) collectives_->check_health();
}

}  // namespace rookery
