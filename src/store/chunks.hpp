// Cuts a DistributedArray into chunks. Each is a range of whole rows, or a range of columns within one row.
#pragma once

#include <numeric>

#include "src/store/array_io.hpp"

namespace rookery {

class Chunks {
  public:
    explicit Chunks(const DistributedArray& array, Index most_bytes = Index{1} << 22);

    const hdf5::Shape& shape() const { return chunk_; }
    Index count() const;

    /// Returns how many numbers a full chunk holds.
    Index size() const { return std::accumulate(chunk_.begin(), chunk_.end(), Index{1}, std::multiplies()); }

    hdf5::Hyperslab block(Index number) const;
    Patch patch(const hdf5::Hyperslab& block) const;

  private:
    hdf5::Shape whole_;
    hdf5::Shape chunk_;
    bool has_columns_;
};

/// Returns the part that two patches share. Its size is 0 if they share nothing.
Patch overlap(const Patch& a, const Patch& b);

}  // namespace rookery
