#pragma once

#include "kernels/backend/slice_collectives.hpp"
#include "src/solver/hardware.hpp"

namespace rookery {

struct Traffic {
    Index collectives = 0;
    Index bytes = 0;  ///< Only the bytes that this rank put in are counted.
    double seconds = 0;
};

/// Carries a back end's buffers between ranks, and counts them. Algorithms are handed one before it is
/// connected, since planning needs no other ranks.
class CountedCollectives final : public SliceCollectives {
  public:
    /// This call is collective. NCCL carries a GPU's buffers wherever it can, and the communicator carries
    /// the rest.
    void connect(std::unique_ptr<mpi::Communicator> ranks, const Hardware& hardware, Backend& backend);

    /// NCCL only queues a collective, so it is timed only if the back end is waited for on both sides of it.
    void wait_around_collectives(Backend& backend) { awaited_ = &backend; }

    void allgather(const void* own, void* all, Index bytes_each) override;
    void ring_shift(const void* out, void* in, Index bytes, int step) override;
    void allreduce_bits(void* buffer, Index bytes) override;

    /// Throws if a collective that is under way can never finish.
    void check_health() const;

    Traffic traffic;

  private:
    template <class Collective>
    void carry(Index bytes, Collective collective);

    std::unique_ptr<mpi::Collectives> collectives_;
    Backend* awaited_ = nullptr;
};

}  // namespace rookery
