// What a rank computes on.
#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/cuda/gpu.hpp"
#include "mpi/communicator.hpp"
#include "src/solver/specification.hpp"

namespace rookery {

struct Hardware {
    BackendKind kind = BackendKind::cpu;
    cuda::Gpu gpu;                 ///< It also describes an OpenCL device.
    bool gpus_are_shared = false;  ///< Two ranks somewhere in the job share a GPU, so NCCL cannot be used.
    int threads = 1;
    cpu::Simd simd = cpu::Simd::baseline;
    std::string why_cpu;        ///< It says why no GPU is used, if the choice was left open.
    int ranks_without_gpu = 0;  ///< They are counted only if other ranks have one, which then stands idle.
    Index memory_bytes = 0;     ///< The most that the islands may take. It is the same on every rank.
    bool is_processor = false;  ///< The OpenCL device is no GPU.

    /// Returns the back end whose defaults suit this hardware.
    BackendKind kind_for_defaults() const { return is_processor ? BackendKind::cpu : kind; }

    std::string backend_name() const { return name_of(kind); }
    std::string description() const;
    std::unique_ptr<Backend> make_backend() const;
};

/// A rank's place among the ranks of its node, and its share of the node's cores.
struct NodeShare {
    int rank;
    int ranks;
    int cores;
};

/// This call is collective.
NodeShare share_of_node(const mpi::Communicator& ranks);

/// Chooses the back end, and binds this rank to its GPU or cores. It is collective. A rank that runs by
/// itself, beside others that do other work, says what its `share` of the node is.
Hardware claim_hardware(const ComputeRules& rules,
                        const mpi::Communicator& ranks = mpi::serial_communicator(),
                        const std::optional<NodeShare>& share = {});

/// Does the same for a plan, which may be made on a login node. A GPU that is asked for is taken on trust.
Hardware assume_hardware(const ComputeRules& rules, int ranks = 1);

/// Names each kind of hardware in the job, with its number of ranks. It is collective.
std::string describe_job(const Hardware& hardware, const mpi::Communicator& ranks);

/// Names the version, the compiler and the CUDA toolkit.
std::string describe_build();

}  // namespace rookery
