// Whether a swarm fits on the chip, and how it is laid out there. No choice made here changes a bit.
#pragma once

#include <optional>

#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/cuda/gpu.hpp"
#include "kernels/objective/traits.hpp"

namespace rookery::pso {

struct ResidentShape {
    Index lanes;            ///< Threads that share a particle.
    Index packs;            ///< In each lane.
    Index block_particles;  ///< Particles in a block.
    Index blocks;           ///< For each island.
    Index reach;            ///< How many blocks away a neighbour can be.
    Index shared_stride;    ///< Columns from row to row in shared memory.
    Index shared_bytes;

    int threads() const;
};

struct ResidentRequest {
    Layout layout;
    Index pack_size;
    Index state_bytes;
    Neighbourhood neighbourhood;
    Form form;
};

std::optional<ResidentShape> fit_on_chip(const ResidentRequest& request, const cuda::Gpu& gpu);

}  // namespace rookery::pso
