#include "kernels/algorithms/pso/pso.hpp"

#include "kernels/algorithms/pso/options.hpp"
#include "kernels/algorithms/pso/resident.hpp"
#include "kernels/islands/population.hpp"

namespace rookery::pso {
namespace {

template <class Real, class Device>
class ParticleSwarm final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::problem_view, Base::layout, Base::random_key, Base::population_view;

  public:
    ParticleSwarm(Device& device, const IslandSetup& setup)
        : Base(device, setup),
          options_(options_of(setup.parameters)),
          constrained_(setup.problem->objective.traits.constrained),
          velocities_(device, layout().members() * layout().stride),
          leaders_(device, is_global() ? layout().islands : 0),
          start_velocity_(device, Constants<StartVelocity<Real>>().fix(ROOKERY_FIELD(problem),
                                                                       constants_of(problem_view()))),
          resident_(ResidentKernel<Real>::fit(device, move(1, 0), constants(), setup.problem->objective)) {
        if (!resident_) sweep_.emplace(device, constants(), problem_view(), setup.problem->objective);
    }

    void advance(Range iterations) override {
        if (resident_) {
            (*resident_)(move(iterations.first, 0), iterations.count);
        } else {
            backend().by_islands(layout(), [&](Range islands) {
                for (Index done = 0; done < iterations.count; ++done) {
                    if (is_global())
                        Base::migration().find_leaders(population_view(done), islands, leaders_.data());
                    (*sweep_)(move(iterations.first, done), layout().members_of(islands));
                }
            });
        }
        Base::count_iterations(iterations.count);
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        arrays.push_back(Base::rows_named("position", population_view().row(0, 1)));
        arrays.push_back(Base::rows_named("velocity", velocities_.data()));
        return arrays;
    }

  private:
    void start_afresh(Index iteration, Range islands) override {
        const Index packs = layout().population * layout().stride / pack_size<Real>;
        start_velocity_({problem_view(), random_key(iteration), population_view(), velocities_.data(),
                         Base::chosen(), options_.random_first_velocity},
                        items_of(islands, packs));
    }

    bool moves_apart_from_its_best() const override { return true; }

    bool is_global() const { return options_.neighbourhood.topology == Topology::global; }

    /// Returns the mover for iteration first + done.
    Move<Real> move(Index first, Index done) const {
        return {.problem = problem_view(),
                .random_key = random_key(first + done),
                .rule = options_.rule_in<Real>(),
                .neighbourhood = options_.neighbourhood,
                .constrained = constrained_,
                .population_view = population_view(done),
                .next_states = population_view(done + 1).member_states,
                .velocities = velocities_.data(),
                .leaders = leaders_.data(),
                .unscored = Base::unscored()};
    }

    Constants<Move<Real>> constants() const {
        return Constants<Move<Real>>()
            .fix(ROOKERY_FIELD(problem), constants_of(problem_view()))
            .fix(ROOKERY_FIELD(population_view.stride), layout().stride)
            .fix(ROOKERY_FIELD(constrained), constrained_)
            .fix(ROOKERY_FIELD(rule.falling_iterations), options_.rule.falling_iterations)
            .fix(ROOKERY_FIELD(rule.limited), options_.rule.limited)
            .fix(ROOKERY_FIELD(rule.boundary), options_.rule.boundary)
            .fix(ROOKERY_FIELD(neighbourhood.topology), options_.neighbourhood.topology)
            .fix(ROOKERY_FIELD(neighbourhood.span), options_.neighbourhood.span);
    }

    Options options_;
    bool constrained_;
    Buffer<Real> velocities_;
    Buffer<Ranked<Real>> leaders_;
    typename Device::template Each<StartVelocity<Real>> start_velocity_;
    std::optional<ResidentKernel<Real>> resident_;
    std::optional<typename Device::template Evaluator<Move<Real>>> sweep_;
};

}  // namespace

Algorithm algorithm() {
    return {"pso",
            "particle swarm: a quick general search, best up to a few hundred dimensions; 8 islands of 50",
            2,
            keys(),
            resolve,
            instantiate<ParticleSwarm>};
}

}  // namespace rookery::pso
