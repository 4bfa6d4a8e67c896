#include "kernels/algorithms/de/de.hpp"

#include <algorithm>

#include "kernels/algorithms/de/resident.hpp"
#include "kernels/islands/population.hpp"

namespace rookery::de {
namespace {

template <class Real, class Device>
class DifferentialEvolution final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::problem_view, Base::layout, Base::random_key, Base::population_view;

  public:
    DifferentialEvolution(Device& device, const IslandSetup& setup)
        : Base(device, setup),
          tournament_(setup.parameters.integer("algorithm.tournament")),
          entries_(setup.parameters.integer("algorithm.history")),
          sample_size_(least(layout().population, largest_sample)),
          history_(device, layout().islands * entries_),
          oldest_(device, layout().islands),
          successes_(device, layout().islands * sample_size_),
          reset_memory_(device, {}),
          resident_(ResidentKernel<Real>::fit(device, trial(1, 0), constants(), setup.problem->objective)) {
        if (resident_) return;
        sweep_.emplace(device, constants(), problem_view(), setup.problem->objective);
        update_memory_.emplace(device,
                               Constants<UpdateMemory<Real>>().fix(ROOKERY_FIELD(sample_size), sample_size_));
    }

    void advance(Range iterations) override {
        if (resident_) {
            (*resident_)(trial(iterations.first, 0), iterations.count);
        } else {
            backend().by_islands(layout(), [&](Range islands) {
                for (Index done = 0; done < iterations.count; ++done) {
                    (*sweep_)(trial(iterations.first, done), layout().members_of(islands));
                    (*update_memory_)(memory(), islands);
                }
            });
        }
        Base::count_iterations(iterations.count);
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        arrays.push_back(
            StateArray::numbers("history_scale", history_.data(), &ControlParameters<Real>::scale, entries_));
        arrays.push_back(StateArray::numbers("history_crossover", history_.data(),
                                             &ControlParameters<Real>::crossover, entries_));
        arrays.push_back(StateArray::numbers("history_oldest", oldest_.data(), 1));
        return arrays;
    }

  private:
    void start_afresh(Index /*iteration*/, Range islands) override {
        reset_memory_({memory(), Base::chosen()}, islands);
    }

    UpdateMemory<Real> memory() const {
        return {successes_.data(), sample_size_, history_.data(), entries_, oldest_.data()};
    }

    /// Returns the mover for generation first + done.
    Trial<Real> trial(Index first, Index done) const {
        return {{},          problem_view(),        random_key(first + done),
                tournament_, population_view(done), population_view(done + 1).member_states,
                memory(),    successes_.data(),     Base::unscored()};
    }

    Constants<Trial<Real>> constants() const {
        return Constants<Trial<Real>>()
            .fix(ROOKERY_FIELD(problem), constants_of(problem_view()))
            .fix(ROOKERY_FIELD(population_view.stride), layout().stride)
            .fix(ROOKERY_FIELD(tournament), tournament_)
            .fix(ROOKERY_FIELD(memory.sample_size), sample_size_)
            .fix(ROOKERY_FIELD(memory.entries), entries_);
    }

    Index tournament_;
    Index entries_;
    Index sample_size_;
    Buffer<ControlParameters<Real>> history_;
    Buffer<Index> oldest_;
    Buffer<Success<Real>> successes_;
    typename Device::template Each<ResetMemory<Real>> reset_memory_;
    std::optional<ResidentKernel<Real>> resident_;
    std::optional<typename Device::template Evaluator<Trial<Real>>> sweep_;
    std::optional<typename Device::template Each<UpdateMemory<Real>>> update_memory_;
};

/// By default there are many islands, which exchange no migrants and restart when they have converged. Each
/// is an independent try at the global minimum.
void resolve(const Problem& problem, Parameters& parameters) {
    // This much work, in the units of Problem::rough_cost(), keeps a large GPU busy for tens of microseconds.
    constexpr Index work_in_an_iteration = Index{1} << 23;
    constexpr Index most_islands = 2048;
    parameters.set_default("algorithm.population", Index{problem.dimensions <= 10 ? 32 : 64});
    const Index population = parameters.integer("algorithm.population");
    parameters.set_default("islands.count",
                           std::clamp(work_in_an_iteration / population / problem.rough_cost(),
                                      usual_islands(problem, population), most_islands));
    parameters.set_default("islands.interval", Index{100});
    parameters.set_default("islands.topology", "none");
    parameters.set_default("islands.restart", std::clamp<Index>(20 * problem.dimensions, 100, 10'000));
}

}  // namespace

Algorithm algorithm() {
    return {.name = "de",
            .suits =
                "differential evolution: fits models to the last digits, with constraints too; up to 2048 "
                "islands of 32 or 64",
            .least_population = 4,
            .keys = {{"algorithm.tournament", KeyType::integer,
                      "members drawn, of which the best is the p-best", Index{8}, 1, 1024},
                     {"algorithm.history", KeyType::integer,
                      "generations of successful settings that are remembered", Index{10}, 1, 1024}},
            .resolve = resolve,
            .make = instantiate<DifferentialEvolution>,
            .former_defaults = {{"algorithm.population", Index{64}}}};
}

}  // namespace rookery::de
