#include "kernels/algorithms/pso/resident_shape.hpp"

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

/// Chooses how many lanes share a particle, so that `particles` particles fit in one block and each
/// lane has as near to `wanted` packs as possible.
std::optional<ResidentShape> block_shape(const ResidentRequest& request, Index particles, Index wanted) {
    const Index row_packs = divide_up(request.layout.width, request.pack_size);
    std::optional<ResidentShape> best;
    for (Index lanes = 1; lanes <= least<Index>(cuda::warp_size, power_of_two_above(row_packs)); lanes *= 2) {
        const Index packs = divide_up(row_packs, lanes);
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

std::optional<ResidentShape> in_one_block(const ResidentRequest& request, const cuda::Gpu& gpu) {
    const Layout& layout = request.layout;
    auto shape =
        block_shape(request, layout.population, wanted_packs(request, layout.islands > gpu.multiprocessors));
    if (!shape) return std::nullopt;
    const Index row_packs = cuda::packs_without_conflicts(shape->lanes, shape->packs);
    shape->shared_stride = row_packs * request.pack_size;
    shape->shared_bytes = 2 * layout.population * (row_packs * pack_bytes + request.state_bytes);
    if (shape->shared_bytes > gpu.shared_bytes_per_block) return std::nullopt;
    return shape;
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
    if (auto shape = in_one_block(request, gpu)) return shape;
    return gpu.has_cooperative_launch ? across_blocks(request, gpu) : std::nullopt;
}

}  // namespace rookery::pso
