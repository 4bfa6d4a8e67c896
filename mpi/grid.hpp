// Ranks form a grid: groups share out the islands, and the ranks of a group share out the coordinates.
#pragma once

namespace rookery::mpi {

struct Place {
    int group;
    int replica;
    int slice;

    /// What all of a group's ranks know alike is told by this one.
    constexpr bool speaks_for_group() const { return replica == 0 && slice == 0; }
};

/// A group's ranks are neighbours, since they talk on every iteration and neighbours tend to share a node.
struct Grid {
    int groups;
    int slices;
    int replicas = 1;  ///< Ranks that hold the same state, and share out only the scoring of its points.

    constexpr int group_size() const { return slices * replicas; }
    constexpr int ranks() const { return groups * group_size(); }
    constexpr Place place_of(int rank) const {
        return {rank / group_size(), rank / slices % replicas, rank % slices};
    }
};

}  // namespace rookery::mpi
