#include "kernels/pso/pso.hpp"

#include "kernels/islands/population.hpp"
#include "kernels/pso/options.hpp"
#include "kernels/pso/resident.hpp"

namespace rookery::pso {
namespace {

constexpr const char* steps_header = "kernels/pso/steps.hpp";

template <class Real, class Device>
class Swarm final : public Population<Real, Device> {
    using Base = Population<Real, Device>;
    using Base::backend, Base::land, Base::layout, Base::moment, Base::roster;

  public:
    Swarm(Device& device, const Setup& setup)
        : Base(device, setup),
          options_(options_of(setup.parameters)),
          constrained_(setup.problem->objective.traits.constrained),
          velocities_(device, layout().members() * layout().stride),
          leaders_(device, is_global() ? layout().islands : 0),
          start_velocity_(device, Constants(steps_header).fix("land", land())),
          resident_(
              Resident<Real>::fit(device, move(1, 0), constants(), setup.problem->objective.traits.form)) {
        if (!resident_) sweep_.emplace(device, constants(), land(), setup.problem->objective);
    }

    void advance(Span iterations) override {
        if (resident_) {
            (*resident_)(move(iterations.first, 0), iterations.count);
        } else {
            backend().by_islands(layout(), [&](Span islands) {
                for (Index done = 0; done < iterations.count; ++done) {
                    if (is_global()) Base::migration().find_leaders(roster(done), islands, leaders_.data());
                    (*sweep_)(move(iterations.first, done), layout().members_of(islands));
                }
            });
        }
        Base::count_iterations(iterations.count);
    }

    std::vector<StateArray> state() override {
        std::vector<StateArray> arrays = Base::state();
        arrays.push_back(Base::rows_named("position", roster().row(0, 1)));
        arrays.push_back(Base::rows_named("velocity", velocities_.data()));
        return arrays;
    }

  private:
    void start_afresh(Index iteration, Span islands) override {
        const Index packs = layout().population * layout().stride / pack_size<Real>;
        start_velocity_({land(), moment(iteration), roster(), velocities_.data(), Base::chosen(),
                         options_.random_first_velocity},
                        items_of(islands, packs));
    }

    bool is_global() const { return options_.neighbourhood.topology == Topology::global; }

    /// The mover for the iteration that comes `done` after `first`.
    Move<Real> move(Index first, Index done) const {
        return {.land = land(),
                .moment = moment(first + done),
                .rule = options_.rule_in<Real>(),
                .neighbourhood = options_.neighbourhood,
                .constrained = constrained_,
                .roster = roster(done),
                .next_standings = roster(done + 1).standings,
                .velocities = velocities_.data(),
                .leaders = leaders_.data(),
                .unscored = Base::unscored()};
    }

    Constants constants() const {
        return Constants(steps_header)
            .fix("land", land())
            .fix("roster.stride", layout().stride)
            .fix("constrained", constrained_)
            .fix("rule.falling_iterations", options_.rule.falling_iterations)
            .fix("rule.limited", options_.rule.limited)
            .fix("rule.boundary", options_.rule.boundary)
            .fix("neighbourhood.topology", options_.neighbourhood.topology)
            .fix("neighbourhood.span", options_.neighbourhood.span);
    }

    Options options_;
    bool constrained_;
    Buffer<Real> velocities_;
    Buffer<Ranked<Real>> leaders_;
    typename Device::template Each<StartVelocity<Real>> start_velocity_;
    std::optional<Resident<Real>> resident_;
    std::optional<typename Device::template Evaluator<Move<Real>>> sweep_;
};

}  // namespace

Algorithm algorithm() {
    return {"pso",
            "particle swarm: a quick general search, best up to a few hundred dimensions; 8 islands of 50",
            2,
            keys(),
            resolve,
            instantiate<Swarm>};
}

}  // namespace rookery::pso
