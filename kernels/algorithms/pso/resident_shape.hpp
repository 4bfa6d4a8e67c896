// Decides whether a swarm fits on the chip, and how it is laid out there. No choice here changes a result.
#pragma once

#include <optional>

#include "kernels/algorithms/pso/steps.hpp"
#include "kernels/cuda/gpu.hpp"
#include "kernels/objective/traits.hpp"

namespace rookery::pso {

struct ResidentShape {
    Index lanes;          ///< The number of threads that share a particle.
    Index packs;          ///< The number of packs in each lane.
    Index particles;      ///< The number of particles in a block.
    Index blocks;         ///< The number of blocks for each island.
    Index reach;          ///< The greatest distance to a neighbour, in blocks.
    Index shared_stride;  ///< The distance between rows in shared memory, in columns.
    Index shared_bytes;
    BestsIn bests_in = BestsIn::device_memory;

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
