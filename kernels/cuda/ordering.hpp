// Scans and sorts by CUB, but for a short sort, which counts. They depend on no objective, so nvcc compiles
// them ahead, in ordering.cu.
#pragma once

#include "kernels/backend/sort_key.hpp"

namespace rookery::cuda {

/// Queues running sums of each of the segments, in place.
void queue_scan(Word64* numbers, Index segments, Index length, void* stream);

/// CUB's own count needs a GPU, and a run is planned without one. It takes a copy, and a few bytes a tile.
constexpr Index sort_scratch_bytes(Index count) { return count * (Index{sizeof(SortKey)} + 1) + (1 << 16); }

/// Queues a sort of segments of equal length.
void queue_sort(const SortKey* from, SortKey* to, Index segments, Index length, void* scratch, void* stream);

}  // namespace rookery::cuda
