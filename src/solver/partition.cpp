#include "src/solver/partition.hpp"

#include "kernels/system/wording.hpp"

namespace rookery {
namespace {

/// Says why the problem cannot be cut into so many slices, or returns nothing if it can.
std::optional<std::string> against_slices(const Specification& specification, Index slices) {
    const Problem& problem = specification.problem;
    for (const IslandGroup& group : specification.groups) {
        if (!group.algorithm->takes_slices)
            return group.algorithm->name + " cannot be sliced, since its steps read the whole of a member";
        if (group.is_polished)
            return "algorithm.polish cannot be sliced, since it reads the whole of a member";
    }
    if (problem.objective.traits.form != Form::term) {
        return "a whole objective cannot be sliced, since it reads every coordinate; only terms with no "
               "violation can";
    }
    if (divide_up(problem.dimensions, tile_size) >= slices) return std::nullopt;
    return fmt::format("problem.dimensions = {} is too few for {} slices, which are cut at multiples of {}",
                       problem.dimensions, slices, tile_size);
}

mpi::Grid replicated_grid(Index points, int ranks) {
    if (ranks <= points) return {1, 1, ranks};
    throw KeyError("algorithm.population",
                   fmt::format("{} ranks are more than the {} points of an iteration can give work to; use "
                               "fewer ranks, or raise algorithm.population",
                               ranks, points));
}

/// Returns how many ranks should hold each island. It is 1 unless some would have no work otherwise.
int replicas_for(const Specification& specification, int ranks) {
    Index sharing = 0;
    for (const IslandGroup& group : specification.groups)
        sharing += group.algorithm->takes_replicas ? group.islands : 0;
    if (sharing == 0) return 1;
    // Where the algorithms take turns, the others' islands rest while these work.
    const Index working = specification.turns ? sharing : specification.island_count();
    int replicas = 1;
    while (ranks % replicas != 0 || ranks / replicas > working) ++replicas;
    return replicas;
}

void take_settings_of(const IslandGroup& group, IslandSetup& setup) {
    setup.parameters = group.parameters;
    setup.population = group.population;
    setup.is_polished = group.is_polished;
    setup.first_population = least(group.first_population, group.population);
}

}  // namespace

std::vector<mpi::Grid> possible_grids(const Specification& specification, int ranks) {
    const auto asked = specification.compute.slices;
    if (asked > 1) {
        const auto cause = ranks % *asked != 0 ? "that does not divide " + counted(ranks, "rank")
                                               : against_slices(specification, *asked);
        if (cause)
            throw KeyError("compute.slices", fmt::format("compute.slices = {}, but {}", *asked, *cause));
    }
    if (specification.problem.has_batch_objective())
        return {replicated_grid(specification.member_count(), ranks)};
    if (const int replicas = replicas_for(specification, ranks); replicas > 1)
        return {{ranks / replicas, 1, replicas}};

    const Index islands = specification.island_count();
    std::vector<mpi::Grid> grids;
    std::optional<std::string> obstacle;
    for (int slices = 1; slices <= ranks && !obstacle; ++slices) {
        if (ranks % slices != 0 || slices != asked.value_or(slices) || ranks / slices > islands) continue;
        if (slices > 1) obstacle = against_slices(specification, slices);
        if (!obstacle) grids.push_back({ranks / slices, slices});
    }
    if (!grids.empty()) return grids;
    throw KeyError("islands.count",
                   fmt::format("{} ranks are more than islands.count = {} can give work to, and {}; use "
                               "fewer ranks or more islands",
                               ranks, islands,
                               obstacle.value_or(fmt::format("compute.slices = {}", asked.value_or(1)))));
}

Range coordinates_of_slice(Index dimensions, int slices, int slice) {
    const Range tiles = tiles_of_slice(dimensions, slices, slice);
    const Index first = tiles.first * tile_size;
    return {first, least(tiles.end() * tile_size, dimensions) - first};
}

IslandSetup setup_for(const Specification& specification, mpi::Grid grid, int rank) {
    const IslandRules& rules = specification.islands;
    const mpi::GridPlace place = grid.place_of(rank);
    IslandSetup setup{
        .problem = &specification.problem,
        .precision = specification.compute.precision,
        .seed = specification.seed,
        .all_islands = specification.island_count(),
        .islands = even_share(specification.island_count(), grid.rank_groups, place.rank_group),
        .coordinates = coordinates_of_slice(specification.problem.dimensions, grid.slices, place.slice),
        .slices = grid.slices,
        .sliced = grid.slices > 1 || (specification.compute.sliced_path && !against_slices(specification, 1)),
        .migrants = rules.migrants,
        .migrates_in_ring = rules.migrants > 0 && rules.topology == IslandTopology::ring,
        .time_stages = specification.compute.time_stages,
        .interval = rules.interval};
    if (!specification.problem.has_batch_objective()) {
        setup.replicas = grid.replicas;
        setup.replica = place.replica;
    }
    take_settings_of(specification.groups.at(0), setup);
    return setup;
}

std::vector<GroupShare> shares_of_groups(const Specification& specification, const IslandSetup& whole) {
    // A member's random numbers are addressed by its place within its group, so each group needs a key of its
    // own. The large odd step keeps it from being that of a run with a nearby seed.
    constexpr Word64 seed_step = 0x9E3779B97F4A7C15;
    std::vector<GroupShare> shares;
    for (const IslandGroup& group : specification.groups) {
        IslandSetup setup = whole;
        take_settings_of(group, setup);
        setup.seed += shares.size() * seed_step;
        setup.all_islands = group.islands;
        setup.islands = {};
        shares.push_back({group.algorithm, std::move(setup), {}});
    }
    for (Index place = 0; place < whole.islands.count; ++place) {
        const auto [group, number] = specification.locate(whole.islands.first + place);
        GroupShare& share = shares[group];
        share.places.push_back(place);
        share.setup.islands = {number + 1 - std::ssize(share.places), std::ssize(share.places)};
    }
    return shares;
}

}  // namespace rookery
