#include "src/solver/link.hpp"

#include "kernels/cuda/backend.hpp"
#include "src/solver/stopwatch.hpp"

namespace rookery {

void Link::connect(const mpi::Ranks& ranks, const Hardware& hardware, Backend& backend) {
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
void Link::carry(Index bytes, Collective collective) {
    if (awaited_ != nullptr) awaited_->wait();
    const Stopwatch watch;
    collective(static_cast<std::size_t>(bytes));
    if (awaited_ != nullptr) awaited_->wait();
    ++traffic.collectives;
    traffic.bytes += bytes;
    traffic.seconds += watch.seconds();
}

void Link::gather_all(const void* own, void* all, Index bytes_each) {
    carry(bytes_each, [&](std::size_t size) {
        collectives_->gather_all(static_cast<const std::byte*>(own), static_cast<std::byte*>(all), size);
    });
}

void Link::rotate(const void* out, void* in, Index bytes, int step) {
    carry(bytes, [&](std::size_t size) {
        collectives_->rotate(static_cast<const std::byte*>(out), static_cast<std::byte*>(in), size, step);
    });
}

void Link::merge_bits(void* buffer, Index bytes) {
    carry(bytes, [&](std::size_t size) { collectives_->merge_bits(static_cast<std::byte*>(buffer), size); });
}

void Link::check_health() const {
    if (collectives_) collectives_->check_health();
}

}  // namespace rookery
