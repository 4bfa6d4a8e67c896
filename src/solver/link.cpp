#include "src/solver/link.hpp"

#include "kernels/cuda/backend.hpp"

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

std::size_t Link::count(Index bytes) {
    ++traffic.collectives;
    traffic.bytes += bytes;
    return static_cast<std::size_t>(bytes);
}

void Link::gather_all(const void* own, void* all, Index bytes_each) {
    collectives_->gather_all(static_cast<const std::byte*>(own), static_cast<std::byte*>(all),
                             count(bytes_each));
}

void Link::rotate(const void* out, void* in, Index bytes, int step) {
    collectives_->rotate(static_cast<const std::byte*>(out), static_cast<std::byte*>(in), count(bytes), step);
}

void Link::merge_bits(void* buffer, Index bytes) {
    collectives_->merge_bits(static_cast<std::byte*>(buffer), count(bytes));
}

void Link::check_health() const {
    if (collectives_) collectives_->check_health();
}

}  // namespace rookery
