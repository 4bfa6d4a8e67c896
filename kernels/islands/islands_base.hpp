// The base of all islands. It ranks and exchanges members without knowing what their rows mean.
#pragma once

#include <algorithm>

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
          chosen_(backend, layout.islands),
          unscored_(backend, layout.islands),
          migration_(backend, setup, layout) {}

    ArchipelagoStatus status() override {
        const auto reports = migration_.status(population_view(), unscored_.data());
        backend_.wait();
        reports_.assign(reports.begin(), reports.end());
        ArchipelagoStatus summary{reports_, candidates_};
        summary.leader = migration_.leader();
        for (const IslandReport& report : summary.islands)
            summary.evaluations -= static_cast<Index>(report.unscored);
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

    /// Returns each island's counter of the candidates that were counted but not scored.
    Word64* unscored() const { return unscored_.data(); }

    /// Every seed() begins with this call. It counts the new members, and returns the range of islands from
    /// the first chosen one to the last.
    Range choose(std::span<const Byte> chosen) { return choose(chosen, layout_.population); }

    Range choose(std::span<const Byte> chosen, Index members_on_each) {
        ROOKERY_ASSERT(std::ssize(chosen) == layout_.islands && members_on_each <= layout_.population);
        backend_.upload(chosen.data(), chosen_.whole());
        const auto is_chosen = [](Byte starts) { return starts != 0; };
        candidates_ += std::ranges::count_if(chosen, is_chosen) * members_on_each;
        const Index first = std::ranges::find_if(chosen, is_chosen) - chosen.begin();
        const Index end = chosen.rend() - std::find_if(chosen.rbegin(), chosen.rend(), is_chosen);
        return {first, greatest<Index>(end - first, 0)};
    }

    /// Returns a flag for each island that says whether the last choose() chose it.
    const Byte* chosen() const { return chosen_.data(); }

    /// Records that every member has made this many more candidates.
    void count_iterations(Index count) {
        members_.count_iterations(count);
        candidates_ += count * layout_.members();
    }

  private:
    Device& backend_;
    Layout layout_;
    Word64 seed_;
    Index candidates_ = 0;
    PopulationStorage<Real, Device> members_;
    Buffer<Byte> chosen_;
    Buffer<Word64> unscored_;
    Migration<Real, Device> migration_;
    std::vector<IslandReport> reports_;  ///< A copy, which may still be read after further launches.
};

// These are compiled once, in population.cpp, and not again for every algorithm.
extern template class IslandsBase<float, cpu::Backend>;
extern template class IslandsBase<double, cpu::Backend>;
extern template class IslandsBase<float, cuda::Backend>;
extern template class IslandsBase<double, cuda::Backend>;

}  // namespace rookery
