// A descent by sequential quadratic programming (Han 1977; Powell 1978), for constraints that are given one
// by one. It judges its steps by a merit and not by the score, so it may pass infeasible points. Its
// gradients come from differences, where one probe serves the value and all the constraints.
#pragma once

#include "kernels/descent/sqp/search.hpp"

namespace rookery::descent::sqp {

/// It takes the place of Descend, in steps.hpp.
template <class Real>
struct DescendWithinConstraints {
    static constexpr const char* header = __FILE__;

    DescentArrays<Real> arrays;
    SearchArrays searches;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index number, Byte* /*scratch*/) const {
        Descent<Real, Team> descent{arrays, team, number};
        DescentState& state = descent.state;
        if (state.phase == idle) return;
        const Score<double> best = descent.take_scores();
        Search<Real, Team> search{descent, searches};
        Next next = state.phase == differencing ? take_differences(search) : take_trial(search, best);
        while (next != Next::wait) next = next == Next::line ? begin_line(search) : recover(search, next);
        descent.store();
        if (team.rank() == 0) searches.states[number] = search.state;
    }

  private:
    enum class Next { wait, line, stalled, failed };

    static constexpr double first_margin = (math::is_single<Real> ? 2 : 64) * double(math::epsilon<Real>);

    template <class Search>
    ROOKERY_FN Next take_differences(Search& search) const {
        DescentState& state = search.descent.state;
        if (!search.take_differences()) return Next::wait;
        if (searches.may_be_rounded && widens_differences(search)) return begin_differences(state);
        // The multipliers of a restoring step are only penalties, and say nothing of the curvature.
        if (state.has_moved != 0 && search.state.is_restoring == 0)
            learn_curvature(search.team, search.model, search.work, state.length, state.pairs++ == 0);
        state.has_moved = 0;
        return Next::line;
    }

    /// A function that shows no slope is either flat or rounded. So the differences are taken again more
    /// widely, and stay so for as long as they show more. Returns whether they must be taken again.
    template <class Search>
    ROOKERY_FN bool widens_differences(Search& search) const {
        DescentState& state = search.descent.state;
        const Index flat = search.flat_functions();
        if (state.differences == wide) {
            if (flat >= search.state.most_flat) state.differences = forward;
            return false;
        }
        if (flat <= search.state.most_flat) return false;
        search.state.most_flat = flat;
        state.differences = wide;
        return true;
    }

    template <class Search>
    ROOKERY_FN Next begin_line(Search& search) const {
        DescentState& state = search.descent.state;
        if (state.pairs == 0) search.forget_curvature();
        if (!search.choose_line()) return Next::failed;
        if (state.score.feasible() && search.state.promised <= least_gain(search)) return end(state);
        if (state.slow_steps >= 2) return Next::stalled;
        state.phase = searching_line;
        state.tries = 0;
        state.length = least(1.0, 3 * state.reach / largest(search.n, search.model.direction));
        return search.place_trial(state.length) ? Next::wait : Next::failed;
    }

    template <class Search>
    ROOKERY_FN Next take_trial(Search& search, Score<double> trial) const {
        constexpr Index most_tries = 10;
        DescentState& state = search.descent.state;
        if (state.phase == starting) {
            // A first line keeps none of the weights of an earlier descent, as if it had been restoring.
            search.state = {.is_restoring = 1, .margin = first_margin};
            return move_to_trial(search, trial);
        }
        const double merit = search.trial_merit();
        const double gain = search.state.merit - merit;
        const double promised = state.length * search.state.promised;
        const bool is_slight = promised <= least_gain(search);
        if (gain > 1e-4 * greatest(promised, 0.0) ||
            (is_slight && math::is_finite(merit) && better(trial, state.score))) {
            const bool creeps =
                search.state.is_restoring != 0 && trial.violation > 0.99 * state.score.violation;
            state.slow_steps = gain <= least_gain(search) || creeps ? state.slow_steps + 1 : 0;
            return move_to_trial(search, trial);
        }
        if (is_slight || ++state.tries >= most_tries) return Next::failed;
        if (state.tries == 1) search.state.straight_merit = merit;
        if (state.tries == 2 && !(merit < search.state.straight_merit)) search.straighten();
        if (!(state.tries == 1 && math::is_finite(merit) && search.bend_line(state.length))) {
            // The lowest point of the parabola through what is known of the merit lies at this share.
            state.length *=
                math::is_finite(merit) ? math::clamp(promised / (2 * (promised - gain)), 0.1, 0.5) : 0.5;
        }
        return search.place_trial(state.length) ? Next::wait : Next::failed;
    }

    template <class Search>
    ROOKERY_FN Next move_to_trial(Search& search, Score<double> trial) const {
        auto& descent = search.descent;
        DescentState& state = descent.state;
        state.has_moved = state.phase == starting ? 0 : 1;
        if (state.has_moved != 0) {
            state.last_move = state.length * largest(search.n, search.model.direction);
            state.reach = greatest(state.reach, state.last_move);
        }
        state.score = trial;
        share(search.team, search.n,
              [&](Index i) { descent.row(Row::point)[i] = descent.row(Row::trial)[i]; });
        share(search.team, search.m,
              [&](Index c) { search.model.excesses[c] = search.excesses_at(search.first_place())[c]; });
        const Index most_steps = (60 + 10 * search.n) * (is_ahead(state) ? 3 : 1);
        if (!search.is_usable(search.first_place()) || ++state.steps > most_steps) return end(state);
        return begin_differences(state);
    }

    /// Tries what may help a descent that gains no more: a wider margin, better gradients, and a fresh
    /// Hessian.
    template <class Search>
    ROOKERY_FN Next recover(Search& search, Next trouble) const {
        DescentState& state = search.descent.state;
        state.slow_steps = 0;
        const double widest_margin = search.descent.has_few_digits() ? 1e-4 : 1e-8;
        if (!state.score.feasible() && search.state.margin < widest_margin && search.is_nearly_feasible()) {
            search.state.margin *= 16;
            return Next::line;
        }
        if (search.state.is_restoring != 0 && trouble == Next::stalled) return end(state);
        if (state.differences == forward && is_ahead(state)) {
            state.differences = central;
            return begin_differences(state);
        }
        if (state.pairs == 0 || (trouble == Next::stalled && state.score.feasible())) return end(state);
        state.pairs = 0;
        return Next::line;
    }

    static ROOKERY_FN Next begin_differences(DescentState& state) {
        state.phase = differencing;
        state.tries = 0;
        return Next::wait;
    }

    static ROOKERY_FN Next end(DescentState& state) {
        state.phase = idle;
        return Next::wait;
    }

    /// A descent is seldom feasible before its last step, so its value stands for its prospects.
    static ROOKERY_FN bool is_ahead(const DescentState& state) {
        const double blur = math::sqrt(double(math::epsilon<Real>)) * math::fabs(state.score.value);
        return !state.record.feasible() || state.score.value < state.record.value - blur;
    }

    /// A descent that settles far behind the record need not find its last digits.
    template <class Search>
    static ROOKERY_FN double least_gain(const Search& search) {
        const DescentState& state = search.descent.state;
        const double noise =
            first_margin * (math::fabs(state.score.value) + search.size_of(search.model.gradient));
        const double lag = state.record.feasible() ? state.score.value - state.record.value : 0;
        return greatest(noise, 1e-5 * lag);
    }
};

}  // namespace rookery::descent::sqp
