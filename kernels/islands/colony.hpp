// Islands whose members can be ranked and exchanged, whatever their rows mean.
#pragma once

#include <algorithm>

#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/placed_roster.hpp"

namespace rookery {

template <class Real, class Device>
class Colony : public Archipelago {
  public:
    Colony(Device& backend, const Setup& setup, const Layout& layout)
        : backend_(backend),
          layout_(layout),
          seed_(setup.seed),
          members_(backend, layout),
          chosen_(backend, layout.islands),
          unscored_(backend, layout.islands),
          migration_(backend, setup, layout) {}

    Survey survey() override {
        Survey survey{migration_.survey(roster(), unscored_.data()), candidates_};
        backend_.wait();
        for (const IslandReport& report : survey.islands)
            survey.evaluations -= static_cast<Index>(report.unscored);
        return survey;
    }

    Index evaluations_per_iteration() const override { return layout_.population; }

    void emigrate(Span islands, Index migrants, Index first_parcel) override {
        migration_.emigrate(roster(), islands, migrants, first_parcel);
    }

    void immigrate(bool same_for_all, Index except_island) override {
        migration_.immigrate(roster(), same_for_all, except_island);
    }

    Strided parcels(Span which) const override { return migration_.parcels(which); }
    Index mail_capacity() const override { return migration_.mail_capacity(); }

  protected:
    Device& backend() const { return backend_; }
    const Layout& layout() const { return layout_; }
    Moment moment(Index iteration) const { return {seed_, iteration}; }
    const Migration<Real, Device>& migration() const { return migration_; }
    PlacedRoster<Real, Device>& members() { return members_; }
    Roster<Real> roster(Index iterations_on = 0) const { return members_.view(iterations_on); }
    Real* kept_row() const { return reinterpret_cast<Real*>(parcels({kept_parcel, 1}).first + pack_bytes); }

    /// For each island, the candidates that were counted but not scored.
    Word64* unscored() const { return unscored_.data(); }

    /// Begins seed(): counts the new members, and returns the islands from the first chosen to the last.
    Span choose(std::span<const Byte> chosen) { return choose(chosen, layout_.population); }

    Span choose(std::span<const Byte> chosen, Index members_on_each) {
        backend_.upload(chosen.data(), chosen_.whole());
        const auto is_chosen = [](Byte starts) { return starts != 0; };
        candidates_ += std::ranges::count_if(chosen, is_chosen) * members_on_each;
        const Index first = std::ranges::find_if(chosen, is_chosen) - chosen.begin();
        const Index end = chosen.rend() - std::find_if(chosen.rbegin(), chosen.rend(), is_chosen);
        return {first, greatest<Index>(end - first, 0)};
    }

    /// For each island, whether the last choose() chose it.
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
    PlacedRoster<Real, Device> members_;
    Buffer<Byte> chosen_;
    Buffer<Word64> unscored_;
    Migration<Real, Device> migration_;
};

// Compiled once, in population.cpp, and not for every algorithm.
extern template class Colony<float, cpu::Backend>;
extern template class Colony<double, cpu::Backend>;
extern template class Colony<float, cuda::Backend>;
extern template class Colony<double, cuda::Backend>;

}  // namespace rookery
