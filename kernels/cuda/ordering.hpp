// Scans and sorts on the GPU. They use CUB, except that a short segment is sorted by counting. They do not
// depend on the objective, so nvcc compiles them ahead of time, in ordering.cu.
#pragma once

#include "kernels/backend/sort_key.hpp"

namespace rookery::cuda {

/// Queues running sums of each of the segments, in place.
void queue_scan(Word64* numbers, Index segments, Index length, void* stream);

/// Returns a bound on the sort's scratch memory, which is a copy of the keys and a few bytes for each of
/// CUB's tiles. Asking CUB for the size needs a GPU, and a run is planned without one.
constexpr Index sort_scratch_bytes(Index count) { return count * (Index{sizeof(SortKey)} + 1) + (1 << 16); }

/// Queues a sort of segments of equal length.
void queue_sort(const SortKey* from, SortKey* to, Index segments, Index length, void* scratch, void* stream);

}  // namespace rookery::cuda
