// Finds each island's best and worst members, and copies members into and out of the migrant buffer.
#pragma once

#include "kernels/islands/leader_search.hpp"
#include "kernels/islands/setup.hpp"

namespace rookery {

/// Returns the number of rows for migration. A ring needs each island's migrants, and those from the rank
/// before. Otherwise the buffer must hold the leader's, and is made large enough to save the islands' bests
/// in a few batches.
inline Index migrant_capacity_for(const IslandSetup& setup, Index packs_per_row) {
    constexpr Index batch_bytes = Index{1} << 22;
    const Index places = greatest<Index>(setup.migrants, 1);
    if (setup.migrates_in_ring) return (setup.islands.count + 1) * places;
    return greatest(places, least(setup.islands.count, batch_bytes / (packs_per_row * pack_bytes)));
}

template <class Real, class Device>
class Migration {
  public:
    Migration(Device& backend, const IslandSetup& setup, const Layout& layout)
        : layout_(layout),
          migrants_(setup.migrants),
          places_(greatest<Index>(migrants_, 1)),
          packs_per_row_(1 + layout_.stride / pack_size<Real>),
          migrant_capacity_(migrant_capacity_for(setup, packs_per_row_)),
          best_(backend, layout_.islands * places_),
          worst_(backend, layout_.islands * migrants_),
          reports_(backend, layout_.islands, Placement::host_visible),
          rows_(backend, (Archipelago::first_migrant_row + migrant_capacity_) * packs_per_row_),
          search_(backend, {}, layout_.islands, layout_.population),
          leader_search_(backend, layout_.islands),
          emigrate_(backend, {}),
          immigrate_(backend, {}) {}

    /// The reports and leader() are ready once the back end has finished its work.
    std::span<IslandReport> status(const PopulationView<Real>& population_view, const Word64* unscored) {
        search_({population_view.member_states, layout_.population, best_.data(), places_, 0, false,
                 reports_.data(), unscored},
                {0, layout_.islands});
        leader_search_.begin(best_.data(), places_);
        return {reports_.data(), static_cast<std::size_t>(reports_.size())};
    }

    Index leader() const { return leader_search_.leader(); }

    /// Writes the best member of each of the islands to `leaders`.
    void find_leaders(const PopulationView<Real>& population_view, Range islands,
                      Ranked<Real>* leaders) const {
        search_({population_view.member_states, layout_.population, leaders}, islands);
    }

    void emigrate(const PopulationView<Real>& population_view, Range islands, Index migrants,
                  Index first_row) {
        ROOKERY_ASSERT(islands.end() <= layout_.islands && migrants <= places_);
        ROOKERY_ASSERT((first_row + islands.count * migrants) * packs_per_row_ <= rows_.size());
        for (Index place = 1; place < migrants; ++place) {
            search_({population_view.member_states, layout_.population, best_.data(), places_, place},
                    islands);
        }
        emigrate_({population_view, buffer_from(first_row), best_.data() + islands.first * places_, places_,
                   migrants},
                  {0, islands.count * migrants * packs_per_row_});
    }

    void immigrate(const PopulationView<Real>& population_view, bool same_for_all, Index except_island) {
        for (Index place = 0; place < migrants_; ++place) {
            search_(
                {population_view.member_states, layout_.population, worst_.data(), migrants_, place, true},
                {0, layout_.islands});
        }
        immigrate_({population_view, buffer_from(Archipelago::first_migrant_row), worst_.data(), migrants_,
                    same_for_all, except_island},
                   {0, layout_.islands * migrants_ * packs_per_row_});
    }

    Strided migrant_rows(Range which) const {
        ROOKERY_ASSERT(which.first >= 0 && which.end() * packs_per_row_ <= rows_.size());
        const Index bytes = packs_per_row_ * pack_bytes;
        return {rows_.bytes() + which.first * bytes, bytes, bytes, which.count};
    }

    Index migrant_capacity() const { return migrant_capacity_; }

  private:
    MigrantBuffer<Real> buffer_from(Index row) const {
        return {reinterpret_cast<Real*>(rows_.data() + row * packs_per_row_), packs_per_row_};
    }

    Layout layout_;
    Index migrants_;
    Index places_;
    Index packs_per_row_;
    Index migrant_capacity_;
    Buffer<Ranked<Real>> best_;
    Buffer<Ranked<Real>> worst_;
    Buffer<IslandReport> reports_;
    Buffer<Pack<Real>> rows_;
    typename Device::template Search<FindRanked<Real>> search_;
    LeaderSearch<Real, Device> leader_search_;
    typename Device::template Each<Emigrate<Real>> emigrate_;
    typename Device::template Each<Immigrate<Real>> immigrate_;
};

}  // namespace rookery
