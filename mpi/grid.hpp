// The ranks form a grid. Its rank groups share out the islands, and the ranks within one are slices or
// replicas.
#pragma once

namespace rookery::mpi {

struct GridPlace {
    int rank_group;
    int replica;
    int slice;

    /// Returns whether this rank is the one to report what all the ranks of its group know alike.
    constexpr bool speaks_for_group() const { return replica == 0 && slice == 0; }
};

/// A group's ranks are neighbours, since they talk on every iteration and neighbours tend to share a node.
struct Grid {
    int rank_groups = 1;
    int slices = 1;
    int replicas = 1;  ///< These ranks hold the same state, and share out only the scoring of its points.

    constexpr int group_size() const { return slices * replicas; }
    constexpr int ranks() const { return rank_groups * group_size(); }
    constexpr GridPlace place_of(int rank) const {
        return {rank / group_size(), rank / slices % replicas, rank % slices};
    }
};

}  // namespace rookery::mpi
