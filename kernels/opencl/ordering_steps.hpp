// The steps of a scan and a sort. CUDA has CUB for these, which no OpenCL driver can run.
#pragma once

#include "kernels/backend/sort_key.hpp"

namespace rookery::opencl {

/// Replaces the numbers of one segment with their running sums.
struct ScanSegment {
    static constexpr const char* header = __FILE__;

    Word64* numbers;
    Index length;

    ROOKERY_FN void operator()(Index segment) const {
        Word64 sum = 0;
        for (Index i = segment * length; i < (segment + 1) * length; ++i) numbers[i] = sum += numbers[i];
    }
};

/// One pass of a merge sort, which joins each segment's sorted runs in pairs. A key's new place is its place
/// in its own run, and the number of keys in the other run that come before it.
struct MergeRuns {
    static constexpr const char* header = __FILE__;

    const SortKey* from;
    SortKey* to;
    Index length;
    Index run_length;

    ROOKERY_FN void operator()(Index item) const {
        const Index segment_start = item / length * length;
        const Index run = (item - segment_start) / run_length;
        const Index other_start = (run ^ 1) * run_length;
        const SortKey* other = from + segment_start + other_start;
        const SortKey key = from[item];
        const Index before =
            first_where(least(run_length, length - other_start), [&](Index i) { return !(other[i] < key); });
        to[item - run % 2 * run_length + before] = key;
    }
};

}  // namespace rookery::opencl
