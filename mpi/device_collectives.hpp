// The two ways to carry buffers that lie in a GPU's memory.
#pragma once

#include <functional>

#include "mpi/communicator.hpp"

namespace rookery::mpi {

/// Uses NCCL, for buffers on the current GPU. The calls are queued on `stream`, which is a cudaStream_t.
std::unique_ptr<Collectives> nccl_collectives(const Communicator& ranks, void* stream);

/// Copies between the host and a device, in either direction, and waits.
using DeviceCopy = std::function<void(const void* from, void* to, std::size_t bytes)>;

/// Goes by way of the host's memory. It is for OpenCL, and for ranks that share a GPU, which NCCL
/// refuses.
std::unique_ptr<Collectives> staged_collectives(std::unique_ptr<Communicator> ranks, DeviceCopy copy);

}  // namespace rookery::mpi
