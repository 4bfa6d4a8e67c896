// A group's runs of CMA-ES as the host follows them: when one ends, how the next begins, and how much is to
// gain.
#pragma once

#include "kernels/algorithms/cma/options.hpp"
#include "kernels/algorithms/decomposition/generation.hpp"

namespace rookery::decomposition {

/// A group's rows are padded to a multiple of this on every back end, so that all save the same state.
inline constexpr Index group_padding = 16;

template <class Real>
struct Group {
    /// Its plateau and its least scores are kept relative to the context, which other groups keep improving.
    cma::RunState<Real> run;
    Range slots;
    Index start;          ///< It holds a value of Start.
    Index ended_runs;     ///< It leaves out the local ones.
    double first_spread;  ///< How far the median sample fell behind the best, in the first generation.
    double spread;        ///< The recent such gap, which is about what this run has left to gain.
    double gain;          ///< What the present run has gained.
    double promise;   ///< How far the ends of the runs lie apart, which is about what another run may gain.
    double credit;    ///< The group is due when this reaches 1.
    Index is_chosen;  ///< Whether the next iteration has a generation of this group.

    cma::IslandSizes shape() const {
        return {slots.count, round_up(slots.count, group_padding), cma::usual_memory(slots.count),
                round_up(run.size, 4)};
    }

    /// The numbers in its vectors and its matrix.
    Index state_size() const { return (Index(cma::Saved::count) + shape().matrix_rows()) * shape().pitch; }

    /// A generation as large as the group takes hardly more evaluations than the usual one, and is misled
    /// less.
    Index usual_size() const {
        const Index usual = cma::usual_population(slots.count);
        return shape().is_full() ? greatest(usual, slots.count) : usual;
    }

    bool is_new() const { return ended_runs == 0 && start != Index(Start::none); }
    bool is_ahead() const { return ended_runs == 0 || gain > 0; }
};

template <class Real, class Visit>
void each_saved_number(Group<Real>& group, Visit visit) {
    cma::each_saved_number(group.run, visit);
    visit("first_slot", group.slots.first);
    visit("size", group.slots.count);
    visit("start", group.start);
    visit("ended_runs", group.ended_runs);
    visit("first_spread", group.first_spread);
    visit("spread", group.spread);
    visit("gain", group.gain);
    visit("promise", group.promise);
    visit("credit", group.credit);
    visit("is_chosen", group.is_chosen);
}

struct RunLimits {
    double first_sigma;
    Index largest_size;
};

template <class Real>
Group<Real> new_group(Range slots, const RunLimits& limits) {
    Group<Real> group{};
    group.slots = slots;
    group.run.size = group.run.large_size = least(group.usual_size(), limits.largest_size);
    group.run.sigma = limits.first_sigma;
    group.start = Index(Start::at_the_context);
    return group;
}

/// Large runs with ever more samples take turns with local runs from the context, as in BIPOP. A group can
/// afford only a few runs, so the large ones grow fast.
template <class Real>
void plan_next_run(Group<Real>& group, const RunLimits& limits, const RandomBlock& random) {
    constexpr double small_share = 0.3;
    constexpr Index growth = 4;
    cma::RunState<Real>& run = group.run;
    (run.is_small != 0 ? run.small_evaluations : run.large_evaluations) += run.age * run.size;
    run.is_small = double(run.small_evaluations) < small_share * double(run.large_evaluations) ? 1 : 0;
    if (run.is_small == 0 && group.shape().is_full())
        run.large_size = least(growth * run.large_size, limits.largest_size);
    run.size = run.is_small != 0 ? least(group.usual_size(), limits.largest_size) : run.large_size;
    const double decades = between(-4.0, -1.0, Draw<double>::of(random, 0));
    run.sigma = limits.first_sigma * (run.is_small != 0 ? math::exp(decades * math::clamped_log(10.0)) : 1);
    group.start = Index(run.is_small != 0 ? Start::at_the_context : Start::anywhere);
    group.gain = 0;
}

/// Takes a finished job, whose samples were compared with a context of this score.
template <class Real>
void follow_generation(Group<Real>& group, const Job<Real>& job, Score<Real> context, const RunLimits& limits,
                       const RandomBlock& random) {
    cma::RunState<Real>& run = group.run;
    run = job.run;
    group.start = Index(Start::none);
    const auto distance = [](Score<Real> a, Score<Real> b) {
        const double difference = math::fabs(double{a.level()} - b.level());
        return math::is_finite(difference) ? difference : 0;
    };
    const double spread = distance(run.median, run.best);
    if (run.age == 1 && group.ended_runs == 0) group.first_spread = spread;
    group.spread = run.age == 1 ? spread : 0.7 * group.spread + 0.3 * spread;

    run.record = better(run.best, context) ? run.best : context;
    group.gain += distance(context, run.record);
    const auto shift = [&](Real by) {
        for (Score<Real>* score : {&run.plateau, &run.least_best, &run.least_median})
            score->value += math::is_finite(by) ? by : 0;
    };
    shift(context.value);
    const bool has_stalled = cma::has_stalled(run, group.slots.count);
    shift(-run.record.value);
    if (!has_stalled && job.can_move != 0 && !cma::is_too_old(run, group.slots.count, group.usual_size()))
        return;

    if (run.is_small == 0) {
        const double difference = group.gain + distance(run.best, run.record);
        ++group.ended_runs;
        // Until two runs have ended, there is only the first generation to go by.
        group.promise = group.ended_runs == 1   ? group.first_spread / 10
                        : group.ended_runs == 2 ? difference
                                                : (group.promise + difference) / 2;
    }
    plan_next_run(group, limits, random);
}

}  // namespace rookery::decomposition
