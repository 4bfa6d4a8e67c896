// A *descent* is one local search by L-BFGS within bounds (Liu and Nocedal 1989). Many run side by side, and
// each is a small state machine, so that an iteration can score the points of all of them at once. A descent
// lowers the violation until its point is feasible, and the value after that.
#pragma once

#include "kernels/derivative/request.hpp"
#include "kernels/descent/probes.hpp"

namespace rookery::descent {

/// What a descent scores in its next iteration.
enum Phase : Index { idle, starting, searching_line, differencing };

/// Central differences take over where forward ones have become too coarse. Wide ones are central too, and
/// serve an objective whose numbers are rounded.
enum Differences : Index { forward, central, wide };

struct DescentState {
    Index phase = idle;
    Index steps = 0;
    Index evaluations = 0;
    Index slow_steps = 0;   ///< So many steps in a row have gained next to nothing.
    Index pairs = 0;        ///< So many pairs of a move and its change in the gradient are remembered.
    Index newest_pair = 0;  ///< The pairs lie in a ring.
    Index has_moved = 0;    ///< The place after the newest pair holds a move that awaits its gradient.
    Index differences = forward;
    Index tries = 0;         ///< The points scored on this line, or for this gradient.
    double length = 0;       ///< The multiple of the direction that is tried next.
    double kept_length = 0;  ///< The best multiple so far, or 0 if none has gained.
    double stretch = 0;      ///< A line's first multiple. It grows where the curvature is negative.
    double scaling = 0;      ///< It stands for the inverse curvature outside the remembered pairs.
    double last_move = 0;    ///< The largest change of a coordinate in the last step, in units.
    double reach = 0;        ///< A line's first try changes no coordinate by more units than this.
    double slack = 0;  ///< A smaller gain is not worth a step, unless the descent is ahead of the record.
    Score<double> score = {};
    Score<double> kept = {};    ///< The score at kept_length.
    Score<double> record = {};  ///< The best that its owner knew when the descent began.
    Score<double> lowest = {};  ///< The best point that any of this owner's descents has scored.
};

/// Calls visit(name, number) on every field. The names are those of the output file, and so cannot change.
template <class Visit>
void each_saved_number(DescentState& state, Visit visit) {
    visit("phase", state.phase);
    visit("steps", state.steps);
    visit("evaluations", state.evaluations);
    visit("slow_steps", state.slow_steps);
    visit("pairs", state.pairs);
    visit("newest_pair", state.newest_pair);
    visit("has_moved", state.has_moved);
    visit("is_central", state.differences);
    visit("tries", state.tries);
    visit("length", state.length);
    visit("kept_length", state.kept_length);
    visit("stretch", state.stretch);
    visit("scaling", state.scaling);
    visit("last_move", state.last_move);
    visit("reach", state.reach);
    visit("slack", state.slack);
    visit("score", state.score);
    visit("kept", state.kept);
    visit("record", state.record);
    visit("lowest", state.lowest);
}

/// The rows of a descent. The remembered pairs follow them. All but the first two are measured in units.
enum class Row { point, trial, gradient, direction, count };

/// Where the descents of a rank lie.
template <class Real>
struct DescentArrays {
    ScoreProbes<Real> probes;
    Index memory;       ///< The most pairs that a descent remembers.
    bool is_exact;      ///< If this is false, gradients come from differences.
    const Real* units;  ///< The width of each coordinate's start box, or 0 if a descent cannot move it.
    DescentState* states;
    Score<Real>* ceilings;  ///< A trial must be better than this to be taken.
    derivative::GradientRequest<Real> gradients;
    PopulationView<Real> members;  ///< Each descent has a member, which keeps the best point that it scores.

    static constexpr Index rows_for(Index memory) { return Index(Row::count) + 2 * (memory + 1); }
};

/// One descent, as a team works on it. Each thread has its own equal copy of the state, and touches only the
/// coordinates that each() gives it.
template <class Real, class Team>
struct Descent {
    const DescentArrays<Real>& arrays;
    Team team;
    Index number;
    DescentState state = arrays.states[number];

    ROOKERY_FN Index dimensions() const { return arrays.probes.problem.layout.dimensions; }
    ROOKERY_FN const Box<Real>& bounds() const { return arrays.probes.problem.bounds; }

    /// Returns whether the objective's numbers are no finer than those of single precision.
    ROOKERY_FN bool has_few_digits() const { return math::is_single<Real> || state.differences == wide; }

    ROOKERY_FN Index row_number(Row which) const {
        return number * arrays.rows_for(arrays.memory) + Index(which);
    }
    ROOKERY_FN Real* row(Row which) const { return arrays.probes.origin(row_number(which)); }

    /// Age 0 is the newest pair, and age -1 the one that is being made. A pair is scaled so that the product
    /// of its two rows is 1.
    ROOKERY_FN Real* move(Index age) const {
        const Index places = arrays.memory + 1;
        const int place = int(state.newest_pair + places - age) % int(places);
        return arrays.probes.origin(row_number(Row::count) + 2 * place);
    }
    ROOKERY_FN Real* change(Index age) const { return move(age) + arrays.probes.problem.layout.stride; }

    template <class Body>
    ROOKERY_FN void each(Body body) const {
        for (Index i = team.rank(); i < dimensions(); i += team.size()) body(i);
    }

    /// Sums are in double precision, where the square of a steep slope does not overflow.
    template <class Term>
    ROOKERY_FN double sum(Term term) const {
        double total[1];
        team.sums(total, 1, dimensions(), [&](int, Index i) { return term(i); });
        return total[0];
    }

    ROOKERY_FN double dot(const Real* a, const Real* b) const {
        return sum([&](Index i) { return double(a[i]) * double(b[i]); });
    }

    ROOKERY_FN double largest(const Real* values) const {
        Real most = 0;
        each([&](Index i) { most = greatest(most, math::fabs(values[i])); });
        return team.across(most, [](Real a, Real b) { return greatest(a, b); });
    }

    /// Counts the probes that have been scored, and returns the best of their scores.
    ROOKERY_FN Score<double> take_scores() {
        const Score<double> best =
            arrays.probes.collect(team, number, arrays.members).score.template as<double>();
        if (better(best, state.lowest)) state.lowest = best;
        state.evaluations += state.phase == differencing ? arrays.probes.capacity() : arrays.is_exact ? 2 : 1;
        return best;
    }

    /// Begins anew from what the trial row holds.
    ROOKERY_FN void begin(Score<double> record, double slack) {
        constexpr double first_move = 0.05;
        state = {.phase = starting,
                 .stretch = 1,
                 .last_move = first_move,
                 .reach = 2 * first_move,
                 .slack = slack,
                 .score = Score<double>::worst(),
                 .kept = Score<double>::worst(),
                 .record = record,
                 .lowest = state.lowest};
    }

    ROOKERY_FN void store() const {
        team.sync();
        if (team.rank() == 0) arrays.states[number] = state;
    }
};

}  // namespace rookery::descent
