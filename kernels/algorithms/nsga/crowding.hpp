#pragma once

#include "kernels/algorithms/nsga/crowding_steps.hpp"
#include "kernels/algorithms/nsga/pool_storage.hpp"

namespace rookery::nsga {

/// Prefers the points that are least crowded, as NSGA-II does.
template <class Device>
class Crowding final : public Spreading {
  public:
    Crowding(Device& device, const PoolStorage<Device>& storage)
        : storage_(storage),
          gaps_(device, storage.view().values_of({0, storage.islands()}).count),
          lows_(device, gaps_.size()),
          highs_(device, gaps_.size()),
          keys_by_front_(device, storage.template constants<KeysByFront>()),
          measure_gaps_(device, storage.template constants<MeasureGaps>()),
          keys_by_crowding_(device, storage.template constants<KeysByCrowding>()) {}

    void write_keys(Range islands, RandomKey /*random_key*/) const override {
        const Pool pool = storage_.view();
        const Gaps gaps{gaps_.data(), lows_.data(), highs_.data()};
        keys_by_front_({pool, storage_.by_segment.unsorted()}, pool.values_of(islands));
        storage_.by_segment.sort(pool.segments_of(islands));
        measure_gaps_({pool, storage_.by_segment.sorted(), gaps}, pool.values_of(islands));
        keys_by_crowding_({pool, gaps, storage_.by_island.unsorted()}, pool.places_of(islands));
    }

  private:
    const PoolStorage<Device>& storage_;
    Buffer<double> gaps_;
    Buffer<double> lows_;
    Buffer<double> highs_;
    typename Device::template Each<KeysByFront> keys_by_front_;
    typename Device::template Each<MeasureGaps> measure_gaps_;
    typename Device::template Each<KeysByCrowding> keys_by_crowding_;
};

}  // namespace rookery::nsga
