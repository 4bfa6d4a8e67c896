// Every point that is scored is the *context* with some coordinates replaced. The coordinates are put in an
// order in which those that are replaced together are neighbours, and a coordinate's place there is its
// *slot*.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/islands/population_view.hpp"

namespace rookery::decomposition {

template <class Real>
struct Candidate {
    Range slots = {};
    Range more_slots = {};
    /// A sample has one for each of its slots, and a probe has one for each column.
    const Real* values = nullptr;
    Score<Real>* sample_score = nullptr;  ///< It is null unless this is a group's sample.

    ROOKERY_FN Real coordinate(Index column, Index slot, Real in_context) const {
        if (!slots.contains(slot) && !more_slots.contains(slot)) return in_context;
        return values[sample_score != nullptr ? slot - slots.first : column];
    }
};

/// The mover that makes and scores the candidates.
template <class R>
struct ScoreInContext : PlainMover<ScoreInContext<R>> {
    using Real = R;
    static constexpr const char* header = __FILE__;
    static constexpr int reads = 1;
    static constexpr int writes = 1;
    static constexpr Purpose purpose = {};  // Its draws are not used.

    struct Row {
        const Real* in[reads];
        Real* out[writes];
        Candidate<Real> candidate;
    };

    ProblemView<Real> problem;
    RandomKey random_key;
    const Real* context;
    const int* slot_of;                 ///< Each column's slot, or -1 in a row's padding.
    const Candidate<Real>* candidates;  ///< These are this replica's share.
    Index count;
    Real* points;
    Outcome<Real>* outcomes;

    ROOKERY_FN bool active(Index place) const { return place < count; }
    ROOKERY_FN Real* candidate(Index place) const { return points + place * problem.layout.stride; }
    ROOKERY_FN Row open(Index place) const { return {{context}, {candidate(place)}, candidates[place]}; }

    ROOKERY_FN void step(const Row& row, const Coordinate<Real>& at, const Real (&in)[reads],
                         Real (&out)[writes]) const {
        out[0] = row.candidate.coordinate(at.column, slot_of[at.column], in[0]);
    }

    ROOKERY_FN void accept(Index place, Outcome<Real> outcome) const { outcomes[place] = outcome; }
};

/// Hands each candidate the outcome that some replica found for it. An item is a candidate.
template <class Real>
struct TakeOutcomes {
    static constexpr const char* header = __FILE__;

    const Outcome<Real>* gathered;
    Index room;   ///< Each replica has room for so many outcomes.
    Index share;  ///< Each replica has scored so many neighbouring candidates, while they lasted.
    const Candidate<Real>* candidates;
    Score<Real>* scores;
    Word64* unscored;

    ROOKERY_FN void operator()(Index place) const {
        const Outcome<Real> outcome = gathered[place / share * room + place % share];
        scores[place] = outcome.score;
        if (candidates[place].sample_score != nullptr) *candidates[place].sample_score = outcome.score;
        if (!outcome.scored) add_to_counter(*unscored, 1);
    }
};

/// Returns the best of score_at(place) over some places. The whole team calls it and gets it.
template <class Real, class Team, class ScoreAt>
ROOKERY_FN Ranked<Real> best_of(Team team, Range places, ScoreAt score_at) {
    Ranked<Real> best{Score<Real>::worst(), places.first};
    for (Index place = places.first + team.rank(); place < places.end(); place += team.size()) {
        if (better(score_at(place), best.score)) best = {score_at(place), place};
    }
    return team.across(best, [](Ranked<Real> a, Ranked<Real> b) { return ahead(a, b) ? a : b; });
}

/// What becomes of the context after its candidates have been scored.
template <class Real>
struct ContextReport {
    Score<Real> score;
    Index is_kept;  ///< If this is 0, the island's best has taken its place.
};

/// Makes the best candidate the island's best, if that is a gain. One team runs it, and its item is the
/// island.
template <class Real>
struct KeepBest {
    static constexpr const char* header = __FILE__;

    /// The groups' gains add up only if they do not interact, so a context may be worse than the best point.
    enum class Context { keep, keep_unless_worse, replace };

    PopulationView<Real> members;
    Index population;
    Index dimensions;
    const Candidate<Real>* candidates;
    const int* slot_of;
    const Score<Real>* scores;  ///< Unless the context is simply kept or replaced, the first is its own.
    Range places;
    Real* context;
    Context rule;
    ContextReport<Real>* report;

    template <class Team>
    ROOKERY_FN void operator()(Team team, Index island, Byte* /*scratch*/) const {
        const auto [earlier, member] = best_of<Real>(team, items_of({island, 1}, population),
                                                     [&](Index k) { return members.member_states[k].score; });
        const Ranked<Real> best = best_of<Real>(team, places, [&](Index place) { return scores[place]; });
        const bool gains = better(best.score, earlier);
        const bool replaces =
            rule == Context::replace || (rule == Context::keep_unless_worse && better(earlier, scores[0]));
        Real* own = members.best(member);
        for (Index i = team.rank(); i < dimensions; i += team.size()) {
            // The winner is made again, since another replica may have scored it.
            if (gains) own[i] = candidates[best.index].coordinate(i, slot_of[i], context[i]);
            if (replaces) context[i] = own[i];
        }
        team.sync();
        if (team.rank() != 0) return;
        if (gains) members.member_states[member].score = best.score;
        *report = {scores[0], replaces ? 0 : 1};
    }
};

/// Chooses the value that each coordinate takes in the probes that move it. An item is a column.
template <class Real>
struct ChooseMoves {
    static constexpr const char* header = __FILE__;

    Box<Real> bounds;
    Box<Real> start;
    RandomKey random_key;
    Index first_address;
    const Real* context;
    Real* moved;

    ROOKERY_FN void operator()(Index column) const {
        const RandomBlock block = random_key.block(Purpose::decomposition_move, first_address + column);
        const Real step =
            between(Real(0.1), Real(0.4), Draw<Real>::of(block, 0)) * unit_of(start, bounds, column);
        const Real x = context[column];
        const bool rises = x - step < bounds.lower[column] ||
                           (x + step <= bounds.upper[column] && (block.word[3] & 1U) != 0);
        moved[column] = math::clamp(rises ? x + step : x - step, bounds.lower[column], bounds.upper[column]);
    }
};

}  // namespace rookery::decomposition
