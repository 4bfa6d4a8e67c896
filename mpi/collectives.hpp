// The few collectives that a solver needs, on buffers in its back end's memory. They move bits or add
// integers, never floats, so no result depends on the number of ranks. Every rank must make each call.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "mpi/communicator.hpp"

namespace rookery::mpi {

class Collectives {
  public:
    virtual ~Collectives() = default;

    /// An allreduce of 32-bit words. One rank holds the bits and the others hold zeros; then all hold the
    /// bits.
    virtual void allreduce_bits(std::byte* buffer, std::size_t bytes) = 0;

    virtual void allgather(const std::byte* own, std::byte* all, std::size_t bytes_each) = 0;

    /// Sends to the rank `step` on from this one, around the ring, and receives from the rank `step` back.
    virtual void ring_shift(const std::byte* out, std::byte* in, std::size_t bytes, int step) = 0;

    /// Throws if a collective under way can never finish.
    virtual void check_health() {}
};

/// Over MPI, for host buffers.
std::unique_ptr<Collectives> host_collectives(const Communicator& ranks);

/// Over NCCL, for buffers on the current GPU. The calls are queued on `stream`, a cudaStream_t.
std::unique_ptr<Collectives> nccl_collectives(const Communicator& ranks, void* stream);

/// Copies between the host and a device, in either direction, and waits.
using DeviceCopy = std::function<void(const std::byte* from, std::byte* to, std::size_t bytes)>;

/// Over MPI, for device buffers by way of the host: for ranks that share a GPU, which NCCL refuses.
std::unique_ptr<Collectives> staged_collectives(const Communicator& ranks, DeviceCopy copy);

}  // namespace rookery::mpi
