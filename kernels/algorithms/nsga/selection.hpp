#pragma once

#include <memory>

#include "kernels/algorithms/nsga/crowding.hpp"
#include "kernels/algorithms/nsga/front_sorter.hpp"
#include "kernels/algorithms/nsga/niching.hpp"
#include "kernels/algorithms/nsga/options.hpp"

namespace rookery::nsga {

/// Puts the points of each pool in the order in which they survive.
template <class Device>
class Selection {
  public:
    Selection(Device& device, const Layout& layout, Index objectives, Spread spread)
        : storage(device, layout.islands, objectives, 2 * layout.population),
          sort_into_fronts_(device, storage) {
        if (spread == Spread::by_niches) {
            spreading_ = std::make_unique<Niching<Device>>(device, storage, layout);
        } else {
            spreading_ = std::make_unique<Crowding<Device>>(device, storage);
        }
    }

    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;

    /// The pools' violations and values must have been written. Each island has a key for each place.
    const SortKey* order(Range islands, RandomKey random_key) const {
        sort_into_fronts_(islands);
        spreading_->write_keys(islands, random_key);
        storage.by_island.sort(islands);
        return storage.by_island.sorted();
    }

    PoolStorage<Device> storage;

  private:
    FrontSorter<Device> sort_into_fronts_;
    std::unique_ptr<Spreading> spreading_;
};

}  // namespace rookery::nsga
