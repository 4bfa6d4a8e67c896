// Islands of real vectors that can be seeded, ranked, exchanged and saved. An algorithm adds how they move.
#pragma once

#include <cstddef>

#include "kernels/islands/instantiate.hpp"
#include "kernels/islands/migration.hpp"
#include "kernels/islands/seed.hpp"
#include "kernels/objective/placed_landscape.hpp"

namespace rookery {

template <class Real, class Device>
class Population : public Archipelago {
  public:
    Population(Device& backend, const Setup& setup)
        : backend_(backend),
          layout_(setup.layout<Real>()),
          seed_(setup.seed),
          all_islands_(setup.all_islands),
          given_count_(setup.problem->starts.rows),
          landscape_(backend, layout_, *setup.problem, setup.sliced ? setup.slices : 0),
          start_(backend, layout_, *setup.problem, setup.problem->start_lower, setup.problem->start_upper),
          given_(backend, given_count_ * layout_.stride, given_cell(*setup.problem)),
          rows_(backend, 2 * layout_.members() * layout_.stride),
          standings_(backend, 2 * layout_.members(),
                     [](Index) {
                         return Standing<Real>{Score<Real>::worst(), 0, 0};
                     }),
          chosen_(backend, layout_.islands),
          unscored_(backend, layout_.islands),
          migration_(backend, setup),
          seeder_(backend, Constants("kernels/islands/seed.hpp").fix("land", land()), land(),
                  setup.problem->objective),
          settle_(backend, Constants(island_steps_header).fix("roster.stride", layout_.stride)) {}

    void seed(Index iteration, std::span<const Byte> chosen) override;

    /// By itself a population stays where it was seeded.
    void advance(Span /*iterations*/) override {}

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

    void read_positions(Span which, Span columns, double* out) override {
        const Strided all = parcels(which);
        std::vector<Real> stored(static_cast<std::size_t>(which.count * columns.count));
        backend_.download({all.first + pack_bytes + columns.first * real_bytes, all.pitch,
                           columns.count * real_bytes, all.rows},
                          stored.data());
        for (Index i = 0; i < std::ssize(stored); ++i) {
            out[i] =
                landscape_.reported(stored[static_cast<std::size_t>(i)], columns.first + i % columns.count);
        }
    }

    StateArray kept_position() const override {
        return rows_named("position", reinterpret_cast<Real*>(parcels({kept_parcel, 1}).first + pack_bytes));
    }

    std::vector<StateArray> state() override {
        settle_({roster(), false}, {0, layout_.members() * layout_.stride / pack_size<Real>});
        settle_({roster(), true}, {0, layout_.members()});
        Score<Real>& first = roster().standings->score;
        const auto scores = [&](std::string name, StateArray::Holds holds, Real* field) {
            return StateArray{std::move(name),    element_of<Real>, holds,
                              layout_.population, bytes_at(field),  sizeof(Standing<Real>)};
        };
        return {rows_named("best", roster().row(0, 0)),
                scores("best_value", StateArray::Holds::value, &first.value),
                scores("best_violation", StateArray::Holds::number, &first.violation)};
    }

  protected:
    Device& backend() const { return backend_; }
    const Layout& layout() const { return layout_; }
    Landscape<Real> land() const { return landscape_.view(); }
    Moment moment(Index iteration) const { return {seed_, iteration}; }
    const Byte* chosen() const { return chosen_.data(); }
    Word64* unscored() const { return unscored_.data(); }
    const Migration<Real, Device>& migration() const { return migration_; }

    /// The roster some iterations from now. Each iteration reads one array of standings and writes the other.
    Roster<Real> roster(Index iterations_on = 0) const {
        return {rows_.data(), layout_.stride, layout_.members() * layout_.stride,
                standings_.data() + (iterations_done_ + iterations_on) % 2 * layout_.members()};
    }

    /// Records that every member has made this many more candidates.
    void count_iterations(Index count) {
        iterations_done_ += count;
        candidates_ += count * layout_.members();
    }

    StateArray rows_named(std::string name, Real* first) const {
        return {std::move(name),    element_of<Real>, StateArray::Holds::coordinates,
                layout_.population, bytes_at(first),  layout_.stride * real_bytes};
    }

  private:
    static constexpr Index real_bytes = sizeof(Real);

    static std::byte* bytes_at(Real* number) { return reinterpret_cast<std::byte*>(number); }

    std::function<Real(Index)> given_cell(const Problem& problem) const {
        return [layout = layout_, &problem](Index cell) {
            const Index i = layout.first + cell % layout.stride;
            if (i >= layout.first + layout.width) return Real(0);
            return static_cast<Real>(problem.stored(i, problem.starts(cell / layout.stride, i)));
        };
    }

    Device& backend_;
    Layout layout_;
    Word64 seed_;
    Index all_islands_;
    Index given_count_;
    Index iterations_done_ = 0;
    Index candidates_ = 0;
    PlacedLandscape<Real> landscape_;
    PlacedBox<Real> start_;
    Buffer<Real> given_;
    Buffer<Real> rows_;
    Buffer<Standing<Real>> standings_;
    Buffer<Byte> chosen_;
    Buffer<Word64> unscored_;
    Migration<Real, Device> migration_;
    typename Device::template Evaluator<Seed<Real>> seeder_;
    typename Device::template Each<Settle<Real>> settle_;
};

// Compiled once, in population.cpp, and not for every algorithm.
extern template class Population<float, cpu::Backend>;
extern template class Population<double, cpu::Backend>;
extern template class Population<float, cuda::Backend>;
extern template class Population<double, cuda::Backend>;

}  // namespace rookery
