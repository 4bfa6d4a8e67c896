// Islands of real vectors that can be seeded, ranked, exchanged and saved. An algorithm adds how they move.
#pragma once

#include <cstddef>

#include "kernels/islands/given_starts.hpp"
#include "kernels/islands/islands_base.hpp"
#include "kernels/islands/seed.hpp"
#include "kernels/problem/problem_storage.hpp"

namespace rookery {

template <class Real, class Device>
class Population : public IslandsBase<Real, Device> {
    using Base = IslandsBase<Real, Device>;

  public:
    Population(Device& device, const IslandSetup& setup)
        : Base(device, setup, setup.layout<Real>()),
          first_size_(setup.first_population),
          all_islands_(setup.all_islands),
          given_count_(setup.problem->starts.rows),
          problem_storage_(device, layout(), *setup.problem, setup.sliced ? setup.slices : 0),
          start_(device, layout(), *setup.problem, setup.problem->start_lower, setup.problem->start_upper),
          given_(declare_given_starts<Real>(device, layout(), *setup.problem)),
          seeder_(device, Constants<Seed<Real>>().fix(ROOKERY_FIELD(problem), constants_of(problem_view())),
                  problem_view(), setup.problem->objective) {}

    void seed(Index iteration, std::span<const Byte> chosen) final;
    void score_starts(std::span<const Byte> chosen) final;

    /// By itself a population stays where it was seeded.
    void advance(Range /*iterations*/) override {}

    void read_positions(Range which, Range columns, double* out) override {
        ROOKERY_ASSERT(columns.first >= 0 && columns.end() <= layout().width);
        const Strided all = Base::migrant_rows(which);
        std::vector<Real> stored(static_cast<std::size_t>(which.count * columns.count));
        backend().download({all.first + pack_bytes + columns.first * real_bytes, all.pitch,
                            columns.count * real_bytes, all.rows},
                           stored.data());
        for (Index i = 0; i < std::ssize(stored); ++i) {
            out[i] = problem_storage_.reported(stored[static_cast<std::size_t>(i)],
                                               columns.first + i % columns.count);
        }
    }

    std::vector<double> member_positions() final;

    StateArray incumbent_position() const override {
        return rows_named("position", Base::incumbent_coordinates());
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::members().score_arrays("best");
        arrays.push_back(rows_named("best", population_view().row(0, 0)));
        return arrays;
    }

  protected:
    using Base::backend, Base::layout, Base::population_view;

    /// Lets an algorithm initialise its own state after seeding, on those islands in the range that are
    /// chosen(). It must also initialise any members beyond the first population.
    virtual void start_afresh(Index /*iteration*/, Range /*islands*/) {}

    /// Returns true if a member's current position is its latest candidate, as for a particle. Otherwise it
    /// is the member's best.
    virtual bool moves_apart_from_its_best() const { return false; }

    ProblemView<Real> problem_view() const { return problem_storage_.view(); }

    Box<Real> start_box() const { return start_.view(); }

    StateArray rows_named(std::string name, Real* first) const {
        return {std::move(name),
                element_of<Real>,
                StateArray::Holds::coordinates,
                layout().population,
                reinterpret_cast<std::byte*>(first),
                layout().stride * real_bytes};
    }

  private:
    static constexpr Index real_bytes = sizeof(Real);

    /// Seeds the first `size` members of each chosen island in the range.
    void seed_members(Index iteration, Range islands, Index size);

    Index first_size_;
    Index all_islands_;
    Index given_count_;
    ProblemStorage<Real> problem_storage_;
    BoxStorage<Real> start_;
    Buffer<Real> given_;
    typename Device::template Evaluator<Seed<Real>> seeder_;
};

// These are compiled once, in population.cpp, and not again for every algorithm.
extern template class Population<float, cpu::Backend>;
extern template class Population<double, cpu::Backend>;
extern template class Population<float, cuda::Backend>;
extern template class Population<double, cuda::Backend>;

}  // namespace rookery
