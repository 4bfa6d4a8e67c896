// One constrained descent as a team works on it: its gradients, its merit, and the lines that it searches.
#pragma once

#include "kernels/descent/descent.hpp"
#include "kernels/descent/sqp/curvature.hpp"
#include "kernels/descent/sqp/quadratic_program.hpp"

namespace rookery::descent::sqp {

/// What a constrained descent keeps beside its DescentState.
struct SearchState {
    /// It is 1 while the linearised constraints cannot all hold. The line then lowers their failure.
    Index is_restoring = 0;
    Index most_flat = 0;        ///< The most functions in which narrow differences have found no slope.
    double margin = 0;          ///< A step aims inside each limit by this share of the constraint's size.
    double steepest = 0;        ///< The largest slope of the value so far.
    double merit = 0;           ///< The value at the point, with the weighted failures of the constraints.
    double promised = 0;        ///< What the merit should gain from a length of 1.
    double straight_merit = 0;  ///< The merit of the line's first trial, before it was bent.
};

template <class Visit>
void each_saved_number(SearchState& state, Visit visit) {
    visit("is_restoring", state.is_restoring);
    visit("most_flat", state.most_flat);
    visit("margin", state.margin);
    visit("steepest", state.steepest);
    visit("merit", state.merit);
    visit("promised", state.promised);
    visit("straight_merit", state.straight_merit);
}

struct SearchArrays {
    const Byte* is_equality;
    double tolerance;
    bool may_be_rounded;  ///< A simulator may read or print only some digits of its numbers.
    SearchState* states;
    double* models;
    double* scratches;
    Index model_size;
    Index scratch_size;
};

template <class Real, class Team>
struct Search {
    Descent<Real, Team>& descent;
    const SearchArrays& arrays;
    Team team = descent.team;
    Index n = descent.dimensions();
    Index m = descent.arrays.probes.constraints;
    SearchState state = arrays.states[descent.number];
    Model model = {n, m, {arrays.models + descent.number * arrays.model_size}};
    Scratch work = {n, m, {arrays.scratches + descent.number * arrays.scratch_size}};

    ROOKERY_FN double unit(Index i) const { return descent.arrays.units[i]; }
    ROOKERY_FN double point(Index i) const { return descent.row(Row::point)[i]; }
    ROOKERY_FN Index first_place() const { return descent.number * descent.arrays.probes.capacity(); }
    ROOKERY_FN const Real* excesses_at(Index place) const {
        return descent.arrays.probes.excesses + place * m;
    }

    ROOKERY_FN bool is_usable(Index place) const {
        return math::is_finite(descent.arrays.probes.scores[place].value) &&
               math::is_finite(total(m, [&](Index c) { return double(excesses_at(place)[c]); }));
    }

    /// Writes the slopes that the scored probes give. Returns whether all have then been written.
    ROOKERY_FN bool take_differences() {
        const ScoreProbes<Real>& probes = descent.arrays.probes;
        const Index on_each = descent.state.differences != forward ? 2 : 1;
        const Index first = first_place() - descent.state.tries;
        share(team, n, [&](Index i) {
            if (!Range{descent.state.tries, probes.capacity()}.contains(i * on_each)) return;
            // The descent's own point, as place -1, stands in for a probe that has failed.
            const auto or_centre = [&](Index place) { return is_usable(place) ? place : -1; };
            const Index a = or_centre(first + i * on_each);
            const Index b = on_each == 2 ? or_centre(first + i * on_each + 1) : -1;
            const auto change = [&](double centre, auto at) {
                return (a < 0 ? centre : double(at(a))) - (b < 0 ? centre : double(at(b)));
            };
            const double run = change(point(i), [&](Index place) { return probes.probes[place].value; });
            const double rate = run == 0 ? 0 : unit(i) / run;
            model.gradient[i] = rate * change(descent.state.score.value,
                                              [&](Index place) { return probes.scores[place].value; });
            for (Index c = 0; c < m; ++c) {
                model.jacobian[c * n + i] =
                    rate * change(model.excesses[c], [&](Index place) { return excesses_at(place)[c]; });
            }
        });
        descent.state.tries += probes.capacity();
        return descent.state.tries >= on_each * n;
    }

    /// Returns how many of the value and the constraints have no slope in any coordinate.
    ROOKERY_FN Index flat_functions() const {
        Index count = largest(n, model.gradient) == 0 ? 1 : 0;
        for (Index c = 0; c < m; ++c) count += largest(n, model.jacobian + c * n) == 0 ? 1 : 0;
        return count;
    }

    /// Returns the size of the numbers from which a function with these slopes is likely to be computed.
    ROOKERY_FN double size_of(const double* slopes) const {
        return total(n,
                     [&](Index i) { return unit(i) == 0 ? 0 : math::fabs(slopes[i] * point(i) / unit(i)); });
    }

    /// Returns the excess that a step aims for at most. Without a margin, rounding would leave half of the
    /// solutions just outside.
    ROOKERY_FN double ceiling_of(Index c) const {
        const double margin = state.margin * size_of(model.jacobian + c * n);
        return arrays.is_equality[c] != 0 ? greatest(arrays.tolerance - margin, 0.0) : -margin;
    }

    template <class ExcessOf>
    ROOKERY_FN double penalty(ExcessOf excess_of) const {
        share(team, m, [&](Index c) {
            const double excess =
                arrays.is_equality[c] != 0 ? math::fabs(double(excess_of(c))) : excess_of(c);
            work.misses[c] = greatest(excess - ceiling_of(c), 0.0);
        });
        return dot(m, model.weights, work.misses);
    }

    ROOKERY_FN double trial_merit() const {
        if (!is_usable(first_place())) return math::infinity<double>();
        return descent.arrays.probes.scores[first_place()].value +
               penalty([&](Index c) { return excesses_at(first_place())[c]; });
    }

    /// Starts the Hessian afresh, so that a step down the gradient is as long as the last move.
    ROOKERY_FN void forget_curvature() {
        const double slope = largest(n, model.gradient);
        const double diagonal = slope > 0 ? math::sqrt(greatest(descent.state.last_move, 1e-6) / slope) : 1;
        share(team, n * n,
              [&](Index k) { model.factor[k] = k / n == k % n && unit(k % n) != 0 ? diagonal : 0; });
    }

    /// Chooses a line and the weights of the merit. Returns false if the quadratic program has failed.
    ROOKERY_FN bool choose_line() {
        state.steepest = greatest(state.steepest, largest(n, model.gradient));
        if (!solve([&](Index c) { return model.excesses[c]; })) return false;
        const bool was_restoring = state.is_restoring != 0;
        state.is_restoring = largest(m, work.capped_side) > 0 ? 1 : 0;
        share(team, m, [&](Index c) {
            model.multipliers[c] = work.multipliers[c];
            const double needed = math::fabs(work.multipliers[c]) * (state.is_restoring != 0 ? 1 : 1.5);
            model.weights[c] = was_restoring ? needed : greatest(needed, (model.weights[c] + needed) / 2);
        });
        share(team, n, [&](Index i) {
            model.direction[i] = work.move[i];
            model.whitened_direction[i] = work.whitened_move[i];
            model.earlier_slopes[i] = lagrangian_slope(model, i);
        });
        straighten();
        const double now = penalty([&](Index c) { return model.excesses[c]; });
        state.merit = descent.state.score.value + now;
        state.promised = now - penalty([&](Index c) { return linear_excess(c, 1); }) -
                         dot(n, model.gradient, model.direction);
        return true;
    }

    ROOKERY_FN void straighten() const {
        share(team, n, [&](Index i) { model.bend[i] = model.whitened_bend[i] = 0; });
    }

    /// Bends the line to follow the curvature that the trial has shown in the constraints, which is known as
    /// the second-order correction. Returns false, and leaves it straight, if that is unlikely to help.
    ROOKERY_FN bool bend_line(double length) {
        const Real* found = excesses_at(first_place());
        const double expected = penalty([&](Index c) { return linear_excess(c, length); });
        if (penalty([&](Index c) { return found[c]; }) <= expected) return false;
        const auto curved = [&](Index c) {
            return model.excesses[c] + (found[c] - linear_excess(c, length)) / (length * length);
        };
        if (!solve(curved)) return false;
        share(team, n, [&](Index i) {
            model.bend[i] = work.move[i] - model.direction[i];
            model.whitened_bend[i] = work.whitened_move[i] - model.whitened_direction[i];
        });
        if (length * largest(n, model.bend) < largest(n, model.direction)) return true;
        straighten();
        return false;
    }

    /// Returns whether the trial differs from the point.
    ROOKERY_FN bool place_trial(double length) const {
        bool differs = false;
        share(team, n, [&](Index i) {
            const double move = length * (model.direction[i] + length * model.bend[i]) * unit(i);
            const double blur = 8 * math::epsilon<double> * math::fabs(move);
            const Real lower = descent.bounds().lower[i];
            const Real upper = descent.bounds().upper[i];
            const double x = point(i) + move;
            descent.row(Row::trial)[i] = x <= lower + blur ? lower : x >= upper - blur ? upper : Real(x);
            differs |= descent.row(Row::trial)[i] != point(i);
        });
        return team.any(differs);
    }

    /// Returns whether the point fails its constraints by little more than rounding errors.
    ROOKERY_FN bool is_nearly_feasible() const {
        penalty([&](Index c) { return model.excesses[c]; });
        const double blur =
            math::sqrt(descent.has_few_digits() ? math::epsilon<float> : math::epsilon<double>);
        for (Index c = 0; c < m; ++c) {
            if (work.misses[c] > blur * largest(n, model.jacobian + c * n)) return false;
        }
        return true;
    }

  private:
    ROOKERY_FN double linear_excess(Index c, double length) const {
        return model.excesses[c] + length * dot(n, model.jacobian + c * n, model.direction);
    }

    template <class ExcessOf>
    ROOKERY_FN bool solve(ExcessOf excess_of) {
        const double endless = math::infinity<double>();
        // A constraint may press so many times harder than the value has ever pulled.
        const double most_pressure = 1e6 * (state.steepest > 0 ? state.steepest : 1);
        share(team, m, [&](Index c) {
            const double* slopes = model.jacobian + c * n;
            const double excess = excess_of(c);
            work.high[c] = ceiling_of(c) - excess;
            work.low[c] = arrays.is_equality[c] != 0 ? -ceiling_of(c) - excess : -endless;
            work.norms[c] = math::sqrt(dot(n, slopes, slopes));
            work.cap[c] = most_pressure / work.norms[c];
        });
        share(team, n, [&](Index i) {
            work.low[m + i] = unit(i) == 0 ? 0 : (descent.bounds().lower[i] - point(i)) / unit(i);
            work.high[m + i] = unit(i) == 0 ? 0 : (descent.bounds().upper[i] - point(i)) / unit(i);
            work.norms[m + i] = 1;
            work.cap[m + i] = endless;
        });
        return QuadraticProgram<Team>{team, model, work, 64 * state.margin}.solve();
    }
};

}  // namespace rookery::descent::sqp
