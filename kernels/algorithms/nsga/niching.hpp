#pragma once

#include "kernels/algorithms/nsga/directions.hpp"
#include "kernels/algorithms/nsga/niching_steps.hpp"
#include "kernels/algorithms/nsga/pool_storage.hpp"

namespace rookery::nsga {

/// Prefers the points whose niches are emptiest, as NSGA-III does.
template <class Device>
class Niching final : public Spreading {
  public:
    Niching(Device& device, const PoolStorage<Device>& storage, const Layout& layout)
        : storage_(storage),
          first_island_(layout.first_island),
          objectives_(storage.view().objectives),
          directions_(objectives_, layout.population),
          components_(device, objectives_ * directions_.count(),
                      [directions = directions_, all = std::vector<double>()](Index k) mutable {
                          if (all.empty()) all = directions.components();
                          return all[static_cast<std::size_t>(k)];
                      }),
          extents_(device, layout.islands * objectives_),
          extremes_(device, extents_.size()),
          systems_(device, extents_.size() * (objectives_ + 1)),
          units_(device, extents_.size()),
          find_extent_(device, storage.template constants<FindExtent>(), extents_.size(),
                       storage.view().length),
          find_extreme_(device, storage.template constants<FindExtreme>(), extents_.size(),
                        storage.view().length),
          find_units_(device, storage.template constants<FindUnits>()),
          keys_by_niche_(device,
                         storage.template constants<KeysByNiche>().fix(ROOKERY_FIELD(direction_count),
                                                                       directions_.count()),
                         {.scratch_bytes = round_up(objectives_ * Index{sizeof(double)}, 16),
                          .registers = 64,
                          .cost = components_.size()}),
          keys_by_niche_count_(device, storage.template constants<KeysByNicheCount>()) {}

    void write_keys(Range islands, RandomKey random_key) const override {
        const Pool pool = storage_.view();
        const Keys<Device>& keys = storage_.by_island;
        find_extent_({pool, extents_.data()}, pool.segments_of(islands));
        find_extreme_({pool, extents_.data(), extremes_.data()}, pool.segments_of(islands));
        find_units_({pool, extents_.data(), extremes_.data(), systems_.data(), units_.data()}, islands);
        keys_by_niche_(
            {pool, extents_.data(), units_.data(), components_.data(), directions_.count(), keys.unsorted()},
            pool.places_of(islands));
        keys.sort(islands);
        keys_by_niche_count_({pool, keys.sorted(), random_key, first_island_, keys.unsorted()},
                             pool.places_of(islands));
    }

  private:
    const PoolStorage<Device>& storage_;
    Index first_island_;
    Index objectives_;
    Directions directions_;
    Buffer<double> components_;
    Buffer<Extent> extents_;
    Buffer<Index> extremes_;
    Buffer<double> systems_;
    Buffer<double> units_;
    typename Device::template Search<FindExtent> find_extent_;
    typename Device::template Search<FindExtreme> find_extreme_;
    typename Device::template Each<FindUnits> find_units_;
    typename Device::template Teams<KeysByNiche> keys_by_niche_;
    typename Device::template Each<KeysByNicheCount> keys_by_niche_count_;
};

}  // namespace rookery::nsga
