// A *mover* is how an algorithm proposes candidates. It says what happens to one coordinate, and each back
// end's Evaluator supplies the loops, the random bits and the scoring. A mover is trivially copyable, and
// has:
//
//     using Real = ...;
//     static constexpr const char* header = __FILE__;
//     static constexpr int reads, writes;     how many rows a move reads and writes
//     static constexpr Purpose purpose;       of Coordinate::draw
//     static constexpr Purpose spare_purpose; of Coordinate::spare
//     ProblemView<Real> problem;
//     RandomKey random_key;
//     bool needs_spare() const;
//     bool may_leave() const;                 whether a candidate can lie outside the bounds
//     bool active(Index member) const;
//     Row open(Index member) const;           with `const Real* in[reads]` and `Real* out[writes]`
//     const Real* candidate(Index member) const;   the same row as out[0]
//     void step(const Row&, const Coordinate<Real>&, const Real (&in)[reads], Real (&out)[writes]) const;
//     void accept(Index member, Outcome<Real>) const;
//     void with_options_fixed(F f) const;     calls f with copies whose options the compiler can see
//
// A row in `out` may also be in `in`, but no other member may read it during the same iteration.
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

/// A base for movers that stay in the bounds, need one draw a coordinate, and have no options.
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
