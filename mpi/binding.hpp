// These decide which GPU and how many cores a rank takes of its node.
#pragma once

#include "mpi/communicator.hpp"

namespace rookery::mpi {

/// Returns the GPU for a rank that sees `visible` of them. A rank that sees only one was given it by the
/// launcher.
constexpr int gpu_for(int node_rank, int visible) { return node_rank % visible; }

/// Returns how many of the node's ranks give the same name for their GPU. It is collective over the node.
int ranks_on_gpu(const Communicator& node, const std::string& name);

/// Returns whether NCCL would find two ranks of one host on one GPU, which it refuses. NCCL goes by the PCI
/// bus, and so takes the MIG slices of one card for one GPU. The call is collective over all ranks.
bool nccl_sees_shared_gpu(const Communicator& world, const Communicator& node, const std::string& bus_id);

/// Returns the GPU memory to leave free for NCCL, which takes up to 1.6 GB for each communicator once the run
/// has started. A grid has two communicators only if it has several groups of several slices.
constexpr long long nccl_reserve_bytes(int ranks) {
    return 1'600'000'000LL * (ranks >= 4 ? 2 : ranks >= 2 ? 1 : 0);
}

/// Returns this rank's fair part of the cores that it may run on, which other ranks may run on too. It is
/// collective over the node.
int fair_cores(const Communicator& node, const std::vector<int>& allowed);

}  // namespace rookery::mpi
