// Owns the memory of the pools, and of the keys by which they are sorted.
#pragma once

#include "kernels/algorithms/nsga/pool.hpp"
#include "kernels/backend/backend.hpp"
#include "kernels/backend/constants.hpp"
#include "kernels/core/random.hpp"

namespace rookery::nsga {

/// Keys in segments of equal length, with room for their sorted copy.
template <class Device>
class Keys {
  public:
    Keys(Device& device, Index segments, Index length)
        : unsorted_(device, segments * length),
          sorted_(device, segments * length),
          sort_(device, segments, length, length) {}

    SortKey* unsorted() const { return unsorted_.data(); }
    const SortKey* sorted() const { return sorted_.data(); }
    void sort(Range segments) const { sort_(unsorted_.data(), sorted_.data(), segments); }

  private:
    Buffer<SortKey> unsorted_;
    Buffer<SortKey> sorted_;
    typename Device::Sort sort_;
};

template <class Device>
class PoolStorage {
  public:
    PoolStorage(Device& device, Index islands, Index objectives, Index length)
        : by_segment(device, islands * objectives, length),
          by_island(device, islands, length),
          islands_(islands),
          objectives_(objectives),
          length_(length),
          violations_(device, islands * length),
          values_(device, islands * objectives * length),
          fronts_(device, islands * length) {}

    Pool view() const { return {objectives_, length_, violations_.data(), values_.data(), fronts_.data()}; }
    Index islands() const { return islands_; }

    /// Returns the sizes as constants of a step that has a Pool called `pool`.
    template <class Step>
    Constants<Step> constants() const {
        return Constants<Step>()
            .fix(ROOKERY_FIELD(pool.objectives), objectives_)
            .fix(ROOKERY_FIELD(pool.length), length_);
    }

    /// Every stage of a selection may overwrite these.
    Keys<Device> by_segment;
    Keys<Device> by_island;

  private:
    Index islands_;
    Index objectives_;
    Index length_;
    Buffer<double> violations_;
    Buffer<double> values_;
    Buffer<int> fronts_;
};

/// Orders the points within each front, so that those that survive are well spread.
class Spreading {
  public:
    virtual ~Spreading() = default;

    /// Writes each point's Pool::survival_key() to the unsorted keys by island. The fronts must have been
    /// found.
    virtual void write_keys(Range islands, RandomKey random_key) const = 0;
};

}  // namespace rookery::nsga
