#pragma once

#include <cstddef>

namespace rookery::mpi {

/// The few collectives that a solver needs on buffers in its back end's memory. They move bits or add
/// integers, and never add floats, so no result depends on the number of ranks. Every rank must make each
/// call.
class Collectives {
  public:
    virtual ~Collectives() = default;

    /// Reduces 32-bit words. Beforehand one rank holds the bits and the others hold zeros, and afterwards all
    /// hold the bits.
    virtual void allreduce_bits(void* buffer, std::size_t bytes) const = 0;

    virtual void allgather_bytes(const void* own, void* all, std::size_t bytes_each) const = 0;

    /// Sends to the rank `step` places on around the ring, and receives from the rank `step` places back.
    virtual void ring_shift(const void* out, void* in, std::size_t bytes, int step) const = 0;

    /// Throws if a collective that is under way can never finish.
    virtual void check_health() const {}
};

}  // namespace rookery::mpi
