// Chooses the best of a rank's islands where their scores lie, on the back end.
#pragma once

#include "kernels/backend/constants.hpp"
#include "kernels/islands/archipelago.hpp"

namespace rookery {

template <class Real, class Device>
class LeaderSearch {
  public:
    LeaderSearch(Device& backend, Index islands)
        : islands_(islands), leader_(backend, 1, Placement::host_visible), search_(backend, {}, 1, islands) {}

    /// Each island has so many entries, and its score is that of the first.
    template <class Entry>
    void begin(const Entry* entries, Index entries_of_an_island) const {
        if (islands_ == 1) return;  // The epoch of one small swarm is too short to spare a launch.
        search_({reinterpret_cast<const Byte*>(&entries->score), entries_of_an_island * Index{sizeof(Entry)},
                 leader_.data()},
                {0, 1});
    }

    /// It is ready once the back end has finished its work.
    Index leader() const { return *leader_.data(); }

  private:
    Index islands_;
    Buffer<Index> leader_;
    typename Device::template Search<FindLeader<Real>> search_;
};

}  // namespace rookery
