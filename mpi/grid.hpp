// Ranks form a grid: groups share out the islands, and the ranks of a group share out the coordinates.
#pragma once

#include <algorithm>

namespace rookery::mpi {

struct Share {
    long long first;
    long long count;
};

/// Part `part` of `parts` nearly equal parts. The first are the largest.
constexpr Share share_of(long long total, long long parts, long long part) {
    const long long extra = total % parts;
    return {part * (total / parts) + std::min(part, extra), total / parts + (part < extra ? 1 : 0)};
}

/// A group's ranks are neighbours, since they talk on every iteration and neighbours tend to share a node.
struct Grid {
    int groups;
    int slices;

    constexpr int ranks() const { return groups * slices; }
    constexpr int group_of(int rank) const { return rank / slices; }
    constexpr int slice_of(int rank) const { return rank % slices; }
};

}  // namespace rookery::mpi
