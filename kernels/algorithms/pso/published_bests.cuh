// The three places where resident.cuh can publish the particles' bests and their scores. Each particle has
// two rows, of which one holds its best. Its state has two places too, which the iterations take in turn.
#pragma once

#include "kernels/algorithms/pso/steps.hpp"
#include "kernels/cuda/device/cluster.cuh"

namespace rookery::pso {

/// Serves the places that all of an island's blocks read directly.
struct OneCopy {
    static constexpr bool takes_every_candidate = false;

    template <class T>
    static ROOKERY_FN void write(T* at, const T& value) {
        *at = value;
    }
};

/// Holds the published bests of an island that is one block.
template <class Real, int Population, int Stride>
class SharedMemoryBests : public OneCopy {
  public:
    ROOKERY_FN SharedMemoryBests() {
        member_states_ = reinterpret_cast<MemberState<Real>*>(cuda::shared_memory);
        rows_ = reinterpret_cast<Real*>(member_states_ + 2 * Population);
    }

    ROOKERY_FN Real* row(int particle, Word32 slot) const {
        return rows_ + (slot * Population + particle) * Stride;
    }
    ROOKERY_FN MemberState<Real>* member_states(int done) const {
        return member_states_ + done % 2 * Population;
    }
    ROOKERY_FN void arrive(Index /*iteration*/) const {}
    ROOKERY_FN void wait(Index /*iteration*/) const { __syncthreads(); }

  private:
    MemberState<Real>* member_states_;
    Real* rows_;
};

/// Holds the published bests of an island that is a cluster of blocks. Each block has a copy of them all.
template <class Real, int Population, int Stride, int Blocks>
class ClusterBests : public SharedMemoryBests<Real, Population, Stride> {
  public:
    /// A block must know how many bytes to wait for, so every candidate goes to its particle's free row.
    static constexpr bool takes_every_candidate = true;

    ROOKERY_FN ClusterBests(int threads, int other_particles, int row_packs)
        : copies_(threads, other_particles * (row_packs * pack_bytes + sizeof(MemberState<Real>))) {}

    template <class T>
    ROOKERY_FN void write(T* at, const T& value) const {
        copies_.write(at, value);
    }
    ROOKERY_FN void arrive(Index /*iteration*/) const { copies_.arrive(); }
    ROOKERY_FN void wait(Index /*iteration*/) { copies_.wait(); }

  private:
    cuda::ClusterCopies<Blocks> copies_;
};

/// Holds the published bests of an island that is spread over `Blocks` blocks. They lie in device memory, and
/// stay in the L2 cache. A block waits only for the blocks within `Reach` of it, because those hold all of
/// its particles' neighbours.
template <class Real, int Blocks, int Reach>
class DeviceMemoryBests : public OneCopy {
  public:
    ROOKERY_FN DeviceMemoryBests(const Move<Real>& move, Index first_member, Index* progress)
        : move_(move),
          first_(first_member),
          progress_(progress + blockIdx.x / Blocks * Blocks * ResidentWork::progress_stride) {}

    ROOKERY_FN Real* row(int particle, Word32 slot) const {
        return move_.population_view.row(first_ + particle, slot);
    }

    ROOKERY_FN MemberState<Real>* member_states(int done) const {
        return (done % 2 == 0 ? move_.population_view.member_states : move_.next_states) + first_;
    }

    ROOKERY_FN void arrive(Index iteration) const {
        __syncthreads();
        if (threadIdx.x != 0) return;
        asm volatile("st.release.gpu.s64 [%0], %1;" ::"l"(progress_of(blockIdx.x)), "l"(iteration)
                     : "memory");
    }

    ROOKERY_FN void wait(Index iteration) const {
        for (unsigned k = threadIdx.x; k < least(2 * Reach + 1, Blocks); k += blockDim.x) {
            const Index* other = progress_of(blockIdx.x + Blocks - Reach + k);
            Index finished = 0;
            do {
                asm volatile("ld.acquire.gpu.s64 %0, [%1];" : "=l"(finished) : "l"(other) : "memory");
            } while (finished < iteration);
        }
        __syncthreads();
    }

  private:
    ROOKERY_FN Index* progress_of(unsigned block) const {
        return progress_ + block % Blocks * ResidentWork::progress_stride;
    }

    const Move<Real>& move_;
    Index first_;
    Index* progress_;
};

}  // namespace rookery::pso
