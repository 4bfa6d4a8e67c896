// The swarm's steps, for every back end.
#pragma once

#include "kernels/algorithms/pso/neighbourhood.hpp"
#include "kernels/algorithms/pso/rule.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::pso {

/// The mover for one iteration. In single precision it transfers 20 bytes for each coordinate: it reads and
/// writes the position and the velocity, and reads the personal best. The guide's best is already in the
/// cache, because a neighbour reads it too.
template <class R>
struct Move {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 4;   // It reads the position, the velocity, the personal best and the guide.
    static constexpr int writes = 2;  // It writes the position and the velocity.
    static constexpr Purpose purpose = Purpose::pso_pull;
    static constexpr Purpose spare_purpose = Purpose::pso_redraw;

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        Real inertia;
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    Rule<Real> rule;
    Neighbourhood neighbourhood;
    bool constrained;
    PopulationView<Real> population_view;  ///< The population as the last iteration left it.
    MemberState<Real>* next_states;
    Real* velocities;
    const Ranked<Real>* leaders;  ///< Each island's best member, for the global topology.
    Word64* unscored;

    ROOKERY_FN bool needs_spare() const { return rule.boundary == Boundary::random; }
    ROOKERY_FN bool may_leave() const { return rule.boundary == Boundary::fly; }
    static constexpr bool active(Index /*member*/) { return true; }
    ROOKERY_FN Real* candidate(Index member) const { return population_view.free(member); }
    ROOKERY_FN Real* velocity(Index member) const { return velocities + member * problem.layout.stride; }

    ROOKERY_FN Index guide(Index member) const {
        return constrained ? neighbourhood.guide_of<true>(member, problem.layout, random_key, population_view,
                                                          leaders)
                           : neighbourhood.guide_of<false>(member, problem.layout, random_key,
                                                           population_view, leaders);
    }

    ROOKERY_FN Row open(Index member) const {
        return {{population_view.latest(member), velocity(member), population_view.best(member),
                 population_view.best(guide(member))},
                {candidate(member), velocity(member)},
                rule.inertia(random_key.iteration)};
    }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        const Motion<Real> to = rule.move({in[0], in[1]}, in[2], in[3], row.inertia, at);
        out[0] = to.position;
        out[1] = to.velocity;
    }

    ROOKERY_FN void accept(Index member, Outcome<Real> outcome) const {
        const MemberState<Real> member_state = population_view.member_states[member];
        next_states[member] = member_state.after(better(outcome.score, member_state.score), outcome.score);
        if (!outcome.scored) add_to_counter(unscored[member / problem.layout.population], 1);
    }

    template <class Body>
    void with_options_fixed(const Body& body) const {
        ROOKERY_UNROLL
        for (int option = 0; option < 2 * boundary_count; ++option) {
            Move fixed = *this;
            fixed.rule.boundary = static_cast<Boundary>(option / 2);
            fixed.rule.limited = option % 2 == 1;
            if (fixed.rule.boundary == rule.boundary && fixed.rule.limited == rule.limited) body(fixed);
        }
    }
};

/// Sets the velocities of newly seeded particles. They are zero, or half of the way to a random point in the
/// bounds, as in Standard PSO 2007. An item is one pack of one member.
template <class Real>
struct StartVelocity {
    static constexpr const char* header = __FILE__;

    ProblemView<Real> problem;
    RandomKey random_key;
    PopulationView<Real> population_view;
    Real* velocities;
    const Byte* chosen;
    bool random;

    ROOKERY_FN void operator()(Index item) const {
        const Index packs = problem.layout.stride / pack_size<Real>;
        const Index member = item / packs;
        const Index pack = item % packs;
        if (chosen[member / problem.layout.population] == 0) return;
        Pack<Real> velocity{};
        if (random) {
            const RandomBlock block =
                random_key.block(Purpose::start_velocity, row_address<Real>(problem.layout, member) + pack);
            const Pack<Real> position = load_pack(population_view.latest(member), pack);
            ROOKERY_UNROLL
            for (int place = 0; place < pack_size<Real>; ++place) {
                const Index column = pack * pack_size<Real> + place;
                const Real aim = between(problem.bounds.lower[column], problem.bounds.upper[column],
                                         Draw<Real>::of(block, place));
                velocity.at[place] = (aim - position.at[place]) / 2;
            }
        }
        store_pack(velocities, item, velocity);
    }
};

/// Where the kernel in resident.cuh publishes the bests. See published_bests.cuh.
enum class BestsIn { block, cluster, device_memory };

/// The arguments that the kernel in resident.cuh takes besides its step.
struct ResidentWork {
    static constexpr int progress_stride = 4;  // Each block's entry has a 32-byte sector to itself.

    Index iterations;
    Index* progress;  ///< The last iteration that each block has finished.
};

}  // namespace rookery::pso
