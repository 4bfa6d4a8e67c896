// Lets the blocks of a cluster keep equal copies of their shared memory. It needs compute capability 9.0.
#pragma once

#include "kernels/cuda/device/warp.cuh"

namespace rookery::cuda {

/// The blocks write in rounds, and each thread that takes part calls arrive() and wait() once in each. A
/// round ends for a block when its own threads have arrived, and all the bytes of the other blocks have
/// landed. So no writer waits for its bytes, as it would at a barrier of the cluster.
///
/// A block's memory may be written for the next round as soon as it has sent all its bytes for this one. So
/// each warp must finish its reads of such places before its last write() of the round.
template <int Blocks>
class ClusterCopies {
  public:
    /// Every thread of the cluster must call this, but only the first `threads` of the block take part. The
    /// block must get exactly `incoming_bytes` in each round, or it will hang.
    ROOKERY_FN ClusterCopies(Word32 threads, Word32 incoming_bytes)
        : incoming_bytes_(threadIdx.x == 0 ? incoming_bytes : 0) {
        // Another block can be one round ahead, so the rounds take two barriers in turn.
        __shared__ Word64 barriers[2];
        barriers_ = address_of(barriers);
        if (threadIdx.x < 2) {
            asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address_of(barriers + threadIdx.x)),
                         "r"(threads)
                         : "memory");
        }
        asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
    }

    /// Writes the value to this place of every block's shared memory.
    template <class T>
    ROOKERY_FN void write(T* at, const T& value) const {
        static_assert(sizeof(T) % sizeof(Piece) == 0);
        *at = value;
        struct Pieces {
            Piece at[sizeof(T) / sizeof(Piece)];
        };
        const auto pieces = bits_as<Pieces>(value);
#pragma unroll
        for (int distance = 1; distance < Blocks; ++distance) {
            const Word32 block = (blockIdx.x + distance) % Blocks;
            Word32 to = in_block(block, address_of(at));
#pragma unroll
            for (const Piece& piece : pieces.at) {
                asm volatile(
                    "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v2.b64 [%0], {%1, %2}, "
                    "[%3];" ::"r"(to),
                    "l"(piece.low), "l"(piece.high), "r"(in_block(block, barrier()))
                    : "memory");
                to += sizeof(Piece);
            }
        }
    }

    ROOKERY_FN void arrive() const {
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(barrier()),
                     "r"(incoming_bytes_)
                     : "memory");
    }

    /// Waits for the end of the round, and begins the next.
    ROOKERY_FN void wait() {
        for (Word32 has_ended = 0; has_ended == 0;) {
            asm volatile(
                "{ .reg .pred p; mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [%1], %2; "
                "selp.u32 %0, 1, 0, p; }"
                : "=r"(has_ended)
                : "r"(barrier()), "r"(round_ / 2 % 2));
        }
        // A fence for all memory would empty the L1 cache.
        asm volatile("fence.acquire.sync_restrict::shared::cluster.cluster;" ::: "memory");
        ++round_;
    }

  private:
    struct Piece {
        Word64 low;
        Word64 high;
    };

    template <class T>
    static ROOKERY_FN Word32 address_of(T* shared) {
        return Word32(__cvta_generic_to_shared(shared));
    }

    static ROOKERY_FN Word32 in_block(Word32 block, Word32 address) {
        asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(block));
        return address;
    }

    ROOKERY_FN Word32 barrier() const { return barriers_ + round_ % 2 * Word32(sizeof(Word64)); }

    Word32 barriers_;
    Word32 incoming_bytes_;
    Word32 round_ = 0;
};

}  // namespace rookery::cuda
