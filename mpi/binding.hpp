// Which GPU and how many cores a rank takes of its node.
#pragma once

#include <string>
#include <vector>

#include "mpi/ranks.hpp"

namespace rookery::mpi {

/// The GPU for a rank that sees `visible` of them. One that sees a single GPU was given it by the launcher.
constexpr int gpu_for(int node_rank, int visible) { return node_rank % visible; }

/// How many of the node's ranks use the GPU with this UUID. Collective over the node.
int ranks_on_gpu(const Ranks& node, const std::string& uuid);

/// Whether NCCL would find two ranks of one host on one GPU, which it refuses. Collective over all ranks.
bool nccl_sees_shared_gpu(const Ranks& world, const Ranks& node, const std::string& uuid);

/// This rank's fair part of the cores that it may run on, which other ranks may run on too. Collective over
/// the node.
int fair_cores(const Ranks& node, const std::vector<int>& allowed);

}  // namespace rookery::mpi
