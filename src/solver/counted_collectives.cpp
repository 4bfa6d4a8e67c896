#include "src/solver/counted_collectives.hpp"

#include "kernels/cuda/backend.hpp"
#include "kernels/system/stopwatch.hpp"

namespace rookery {

void CountedCollectives::connect(const mpi::Communicator& ranks, const Hardware& hardware, Backend& backend) {
    if (hardware.kind == BackendKind::cpu) {
        collectives_ = mpi::host_collectives(ranks);
    } else if (!hardware.gpus_are_shared) {
        collectives_ = mpi::nccl_collectives(ranks, static_cast<cuda::Backend&>(backend).stream());
    } else {
        collectives_ = mpi::staged_collectives(
            ranks, [&backend](const std::byte* from, std::byte* to, std::size_t bytes) {
                backend.copy(from, to, static_cast<Index>(bytes));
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
    carry(bytes_each, [&](std::size_t size) {
        collectives_->allgather(static_cast<const std::byte*>(own), static_cast<std::byte*>(all), size);
    });
}

void CountedCollectives::ring_shift(const void* out, void* in, Index bytes, int step) {
    carry(bytes, [&](std::size_t size) {
        collectives_->ring_shift(static_cast<const std::byte*>(out), static_cast<std::byte*>(in), size, step);
    });
}

void CountedCollectives::allreduce_bits(void* buffer, Index bytes) {
    carry(bytes,
          [&](std::size_t size) { collectives_->allreduce_bits(static_cast<std::byte*>(buffer), size); });
}

void CountedCollectives::check_health() const {
    if (collectives_) collectives_->check_health();
}

}  // namespace rookery
