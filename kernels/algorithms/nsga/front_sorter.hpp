// Sorts pools into fronts. Its memory grows in proportion to a pool, and the host never waits for it.
#pragma once

#include <bit>

#include "kernels/algorithms/nsga/find_fronts.hpp"
#include "kernels/algorithms/nsga/pool_storage.hpp"

namespace rookery::nsga {

template <class Device>
class FrontSorter {
  public:
    FrontSorter(Device& device, const PoolStorage<Device>& storage)
        : storage_(storage),
          parts_(storage.view().objectives + 1),
          rank_bits_(static_cast<int>(std::bit_width(static_cast<Word64>(storage.view().length - 1)))),
          points_(round_up(storage.view().length, fan_out)),
          leaves_(round_up(points_ / fan_out, fan_out)),
          branches_(round_up(leaves_ / fan_out, fan_out)),
          ranks_(device, storage.view().values_of({0, storage.islands()}).count),
          point_corners_(device, storage.islands() * parts_ * points_),
          leaf_corners_(device, storage.islands() * parts_ * leaves_),
          branch_corners_(device, storage.islands() * parts_ * branches_),
          fronts_(device, storage.islands() * points_),
          tickets_(device, storage.islands()),
          keys_by_value_(device, storage.template constants<KeysByValue>()),
          rank_values_(device, storage.template constants<RankValues>()),
          keys_along_curve_(
              device, storage.template constants<KeysAlongCurve>().fix(ROOKERY_FIELD(rank_bits), rank_bits_)),
          fill_leaf_(device, curve_constants<FillLeaf>(), {.registers = 64, .cost = fan_out * parts_}),
          fill_branch_(device, curve_constants<FillBranch>()),
          find_fronts_(
              device, curve_constants<FindFronts>(),
              {.scratch_bytes = round_up(parts_ * Index{sizeof(int)}, 16), .registers = 40, .waits = true}) {}

    /// Writes Pool::fronts from the pools' violations and values.
    void operator()(Range islands) const {
        const Pool pool = storage_.view();
        keys_by_value_({pool, storage_.by_segment.unsorted()}, pool.values_of(islands));
        storage_.by_segment.sort(pool.segments_of(islands));
        rank_values_({pool, storage_.by_segment.sorted(), ranks_.data()}, pool.values_of(islands));
        keys_along_curve_({pool, ranks_.data(), rank_bits_, storage_.by_island.unsorted()},
                          pool.places_of(islands));
        storage_.by_island.sort(islands);
        fill_leaf_({pool, curve(), ranks_.data()}, items_of(islands, points_ / fan_out));
        if (leaves_ > most_leaves_without_branches)
            fill_branch_({pool, curve()}, items_of(islands, parts_ * leaves_ / fan_out));
        find_fronts_({pool, curve()}, pool.places_of(islands));
    }

  private:
    /// A small pool saves a launch. Its branches' corners stay at 0, and so exclude nothing.
    static constexpr Index most_leaves_without_branches = Index{4} * fan_out;

    Curve curve() const {
        return {{point_corners_.data(), points_, parts_},
                {leaf_corners_.data(), leaves_, parts_},
                {branch_corners_.data(), branches_, parts_},
                fronts_.data(),
                storage_.by_island.sorted(),
                tickets_.data()};
    }

    template <class Step>
    Constants<Step> curve_constants() const {
        const auto of_corners = [&](Index padded) {
            return Constants<Corners>().fix(ROOKERY_FIELD(padded), padded).fix(ROOKERY_FIELD(parts), parts_);
        };
        return storage_.template constants<Step>()
            .fix(ROOKERY_FIELD(curve.points), of_corners(points_))
            .fix(ROOKERY_FIELD(curve.leaves), of_corners(leaves_))
            .fix(ROOKERY_FIELD(curve.branches), of_corners(branches_));
    }

    const PoolStorage<Device>& storage_;
    Index parts_;
    int rank_bits_;
    Index points_;  ///< These three count an island's corners, with their padding.
    Index leaves_;
    Index branches_;
    Buffer<int> ranks_;
    Buffer<int> point_corners_;
    Buffer<int> leaf_corners_;
    Buffer<int> branch_corners_;
    Buffer<int> fronts_;
    Buffer<Word32> tickets_;
    typename Device::template Each<KeysByValue> keys_by_value_;
    typename Device::template Each<RankValues> rank_values_;
    typename Device::template Each<KeysAlongCurve> keys_along_curve_;
    typename Device::template Teams<FillLeaf> fill_leaf_;
    typename Device::template Each<FillBranch> fill_branch_;
    typename Device::template Teams<FindFronts> find_fronts_;
};

}  // namespace rookery::nsga
