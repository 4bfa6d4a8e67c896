#include "kernels/algorithms/pso/resident_shape.hpp"

#include <algorithm>

#include "kernels/cuda/on_chip.hpp"

namespace rookery::pso {
namespace {

/// A lane needs about 20 registers for each pack, and a multiprocessor has 65,536.
constexpr Index most_packs = 8;
constexpr Index most_threads(Index packs) { return packs == 1 ? 1024 : packs <= 4 ? 512 : 256; }

/// With many islands throughput matters more than latency, so a lane takes this many packs, which share its
/// fixed work. For 4224 islands of 64 x 32 on an H200, 2 packs are 10 % slower and 8 are no faster.
constexpr Index packs_for_throughput = 4;

/// In the global topology every warp scans all the scores, which limits the population.
constexpr Index most_for_global = 2048;

Index packs_in_row(const ResidentRequest& request) {
    return divide_up(request.layout.width, request.pack_size);
}

Index most_lanes(const ResidentRequest& request) {
    return least<Index>(cuda::warp_size, power_of_two_above(packs_in_row(request)));
}

/// Chooses how many lanes share a particle, so that `particles` particles fit in one block and each
/// lane has as near to `wanted` packs as possible.
std::optional<ResidentShape> block_shape(const ResidentRequest& request, Index particles, Index wanted) {
    std::optional<ResidentShape> best;
    for (Index lanes = 1; lanes <= most_lanes(request); lanes *= 2) {
        const Index packs = divide_up(packs_in_row(request), lanes);
        if (packs > most_packs || particles * lanes > most_threads(packs)) continue;
        best = ResidentShape{lanes, packs, particles, 1, 0, 0, 0};
        if (packs <= wanted) break;
    }
    return best;
}

/// A whole objective gets as few lanes as possible, because they would only repeat each other's work.
Index wanted_packs(const ResidentRequest& request, bool many_islands) {
    if (request.form != Form::term) return most_packs;
    return many_islands ? packs_for_throughput : 1;
}

/// Keeps the published bests in the shared memory of each of an island's blocks, of which there are at most
/// so many.
std::optional<ResidentShape> in_shared_memory(const ResidentRequest& request, const cuda::Gpu& gpu,
                                              Index blocks) {
    const Layout& layout = request.layout;
    auto shape = block_shape(request, divide_up(layout.population, blocks),
                             wanted_packs(request, layout.islands > gpu.multiprocessors));
    if (!shape) return std::nullopt;
    shape->blocks = divide_up(layout.population, shape->particles);
    shape->bests_in = shape->blocks == 1 ? BestsIn::block : BestsIn::cluster;
    const Index row_packs = cuda::packs_without_conflicts(shape->lanes, shape->packs);
    shape->shared_stride = row_packs * request.pack_size;
    shape->shared_bytes =
        2 * shape->blocks * shape->particles * (row_packs * pack_bytes + request.state_bytes);
    // A cluster needs a few more bytes, for its barriers.
    if (shape->shared_bytes >= gpu.shared_bytes_per_block) return std::nullopt;
    return shape;
}

/// An iteration is quickest when each warp has a scheduler to itself. At 50 x 30 on an H100, 4 blocks take
/// 23 % less time than one. Clusters get only half of the multiprocessors, since each must lie within one of
/// the chip's groups of them (GPCs).
Index cluster_blocks(const ResidentRequest& request, const cuda::Gpu& gpu) {
    constexpr Index most_blocks = 8;  // Every GPU with clusters allows so many.
    if (!gpu.has_clusters || request.form != Form::term) return 1;
    const Index warps = divide_up(request.layout.population * most_lanes(request), cuda::warp_size);
    // With few warps or short rows, sending the bests costs more than it saves: 12 % at 20 x 30, and 8 % at
    // 200 x 8.
    if (warps <= 2 * cuda::warp_schedulers || most_lanes(request) < 8) return 1;
    const Index room = gpu.multiprocessors / 2 / request.layout.islands;
    return std::clamp<Index>(least(divide_up(warps, cuda::warp_schedulers), room), 1, most_blocks);
}

std::optional<ResidentShape> across_blocks(const ResidentRequest& request, const cuda::Gpu& gpu) {
    const Index population = request.layout.population;
    const Index blocks = gpu.multiprocessors / request.layout.islands;
    if (blocks < 2 || (request.neighbourhood.topology == Topology::global && population > most_for_global)) {
        return std::nullopt;
    }
    auto shape = block_shape(request, divide_up(population, blocks), wanted_packs(request, false));
    if (!shape || shape->particles == population) return std::nullopt;
    shape->blocks = divide_up(population, shape->particles);
    // The last block may be partly empty, so a neighbour on its far side can be more blocks away.
    const Index empty_places = shape->blocks * shape->particles - population;
    shape->reach = least(
        shape->blocks, divide_up(request.neighbourhood.radius(population) + empty_places, shape->particles));
    return shape;
}

}  // namespace

int ResidentShape::threads() const { return static_cast<int>(round_up(particles * lanes, cuda::warp_size)); }

std::optional<ResidentShape> fit_on_chip(const ResidentRequest& request, const cuda::Gpu& gpu) {
    // A swarm that is too large for one block sends so much that a cluster is no faster than device memory.
    if (const auto one_block = in_shared_memory(request, gpu, 1))
        return in_shared_memory(request, gpu, cluster_blocks(request, gpu)).value_or(*one_block);
    return gpu.has_cooperative_launch ? across_blocks(request, gpu) : std::nullopt;
}

}  // namespace rookery::pso
