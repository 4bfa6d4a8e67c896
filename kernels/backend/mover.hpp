// A *mover* is how an algorithm proposes candidates. It says what happens to one coordinate, and each back
// end's Evaluator supplies the loops, the random bits and the scoring. MoverStep in contracts.hpp checks the
// types of a mover's members, which mean the following.
//
//     reads, writes             The numbers of rows that a move reads and writes.
//     purpose, spare_purpose    The random streams of Coordinate::draw and Coordinate::spare.
//     problem, random_key       The problem, and the iteration whose random numbers are drawn.
//     needs_spare()             Says whether step() uses Coordinate::spare.
//     may_leave()               Says whether a candidate can lie outside the bounds.
//     active(member)            Says whether the member makes a candidate in this launch.
//     open(member)              Returns a Row, with the pointers in[reads] and out[writes].
//     candidate(member)         Returns the row that is scored, which must be out[0].
//     step(row, at, in, out)    Computes one coordinate of the outputs from the inputs.
//     accept(member, outcome)   Takes the candidate's score.
//     constraints_of(member)    It is optional, and says where its constraints and objectives are written.
//     with_options_fixed(body)  Calls body with a copy whose options are constants, so that loops vectorise.
//
// A row in `out` may also be in `in`, but then no other member may read it during the same iteration.
#pragma once

#include "kernels/core/random.hpp"
#include "kernels/objective/row_score.hpp"

namespace rookery {

template <class Real>
struct Coordinate {
    Index column;
    Real lower;
    Real upper;
    Draw<Real> draw;
    Draw<Real> spare;

    ROOKERY_FN bool excludes(Real x) const { return !((x >= lower) & (x <= upper)); }
};

/// A base for movers that stay within the bounds, need one draw for each coordinate, and have no options.
template <class Mover>
struct PlainMover {
    static constexpr Purpose spare_purpose = {};  // Nothing is drawn for it.

    static constexpr bool needs_spare() { return false; }
    static constexpr bool may_leave() { return false; }

    template <class Body>
    void with_options_fixed(const Body& body) const {
        body(static_cast<const Mover&>(*this));
    }
};

}  // namespace rookery
