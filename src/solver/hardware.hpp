// What a rank computes on.
#pragma once

#include "kernels/cpu/simd.hpp"
#include "kernels/cuda/gpu.hpp"
#include "src/config/config.hpp"
#include "src/driver/run_context.hpp"

namespace rookery {

struct Hardware {
    BackendKind kind = BackendKind::cpu;
    cuda::Gpu gpu;
    bool gpus_are_shared = false;  ///< Somewhere in the job, so NCCL cannot be used.
    int threads = 1;
    cpu::Simd simd = cpu::Simd::baseline;
    std::string why_cpu;     ///< Where `auto` found no GPU.
    Index memory_bytes = 0;  ///< This rank's part of what is free, less what NCCL will take.

    std::string backend_name() const { return kind == BackendKind::cuda ? "cuda" : "cpu"; }
    std::string description() const;
    std::unique_ptr<Backend> make_backend() const;
};

/// Collective.
NodeShare share_of_node(const mpi::Communicator& ranks);

/// Chooses the back end and binds this rank to its GPU or cores. Collective.
Hardware claim_hardware(const ComputeRules& rules, const RunContext& context);

/// The same for a plan, which may be made on a login node: a GPU that is asked for is taken on trust.
Hardware assume_hardware(const ComputeRules& rules, int ranks = 1);

/// Each kind of hardware in the job, with its number of ranks. Collective.
std::string describe_job(const Hardware& hardware, const mpi::Communicator& ranks);

/// The version, the compiler and the CUDA toolkit.
std::string describe_build();

}  // namespace rookery
