// The base of all islands. It ranks and exchanges members without knowing what their rows mean.
#pragma once

#include "kernels/islands/candidate_counts.hpp"
#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/population_storage.hpp"

namespace rookery {

template <class Real, class Device>
class IslandsBase : public Archipelago {
  public:
    IslandsBase(Device& backend, const IslandSetup& setup, const Layout& layout)
        : backend_(backend),
          layout_(layout),
          seed_(setup.seed),
          members_(backend, layout),
          counts_(backend, layout.islands),
          migration_(backend, setup, layout) {}

    ArchipelagoStatus status() override {
        ArchipelagoStatus summary = counts_.status(migration_.status(population_view(), unscored()));
        summary.leader = migration_.leader();
        return summary;
    }

    Index evaluations_per_iteration() const override { return layout_.population; }

    void emigrate(Range islands, Index migrants, Index first_row) override {
        migration_.emigrate(population_view(), islands, migrants, first_row);
    }

    void immigrate(bool same_for_all, Index except_island) override {
        migration_.immigrate(population_view(), same_for_all, except_island);
    }

    Strided migrant_rows(Range which) const override { return migration_.migrant_rows(which); }
    Index migrant_capacity() const override { return migration_.migrant_capacity(); }

  protected:
    Device& backend() const { return backend_; }
    const Layout& layout() const { return layout_; }
    RandomKey random_key(Index iteration) const { return {seed_, iteration}; }
    const Migration<Real, Device>& migration() const { return migration_; }
    PopulationStorage<Real, Device>& members() { return members_; }
    PopulationView<Real> population_view(Index iterations_on = 0) const {
        return members_.view(iterations_on);
    }
    Real* incumbent_coordinates() const {
        return reinterpret_cast<Real*>(migrant_rows({incumbent_row, 1}).first + pack_bytes);
    }

    // CandidateCounts describes these.
    Word64* unscored() const { return counts_.unscored(); }
    const Byte* chosen() const { return counts_.chosen(); }
    Range choose(std::span<const Byte> chosen) { return choose(chosen, layout_.population); }
    Range choose(std::span<const Byte> chosen, Index members_on_each) {
        ROOKERY_ASSERT(members_on_each <= layout_.population);
        return counts_.choose(chosen, members_on_each);
    }

    /// Records that every member has made this many more candidates.
    void count_iterations(Index count) {
        members_.count_iterations(count);
        counts_.add(count * layout_.members());
    }

  private:
    Device& backend_;
    Layout layout_;
    Word64 seed_;
    PopulationStorage<Real, Device> members_;
    CandidateCounts counts_;
    Migration<Real, Device> migration_;
};

// These are compiled once, in population.cpp, and not again for every algorithm.
extern template class IslandsBase<float, cpu::Backend>;
extern template class IslandsBase<double, cpu::Backend>;
extern template class IslandsBase<float, cuda::Backend>;
extern template class IslandsBase<double, cuda::Backend>;

}  // namespace rookery
