// A *fold* combines the terms of an objective by a sum, a product or a maximum.
//
// Every launcher combines them in the same tree, so a fold's bits depend only on the problem's size and
// precision. The tree has five steps.
//   1. The terms of a pack are combined as (t0 . t1) . (t2 . t3).
//   2. A tile has 32 accumulators, and accumulator s takes packs s, s + 32, ... in order.
//   3. The accumulators are combined by halving: s with s + 16, then s with s + 8, and so on.
//   4. The terms that reach across the tile's end are added in order.
//   5. The tiles are combined in neighbouring pairs, then those pairs in pairs, and so on.
#pragma once

#include "kernels/core/layout.hpp"
#include "kernels/core/real.hpp"

namespace rookery {

inline constexpr int accumulator_count = 32;
inline constexpr int max_fold_width = 4;

struct Sum {
    template <class Real>
    static ROOKERY_FN Real identity() {
        return Real(-0.0);  // Unlike +0, it changes no number that it is added to.
    }
    template <class Real>
    static ROOKERY_FN Real combine(Real a, Real b) {
        return a + b;
    }
};

struct Product {
    template <class Real>
    static ROOKERY_FN Real identity() {
        return 1;
    }
    template <class Real>
    static ROOKERY_FN Real combine(Real a, Real b) {
        return a * b;
    }
};

/// Keeps a NaN, as a sum does and fmax does not.
struct Max {
    template <class Real>
    static ROOKERY_FN Real identity() {
        return -math::infinity<Real>();
    }
    template <class Real>
    static ROOKERY_FN Real combine(Real a, Real b) {
        return (a > b) | math::is_nan(a) ? a : b;
    }
};

/// Holds one number for each of the operations.
template <class Real, class... Operations>
struct BasicFold {
    static constexpr int width = sizeof...(Operations);
    static_assert(width >= 1 && width <= max_fold_width, "a Fold holds 1 to 4 of Sum, Product and Max");

    Real at[width];

    BasicFold() = default;

    template <class... Values>
    ROOKERY_FN BasicFold(Values... values)  // NOLINT(google-explicit-constructor): terms return {a, b}
        : at{Real(values)...} {
        static_assert(sizeof...(values) == width, "a Fold takes one number for each of its operations");
    }

    ROOKERY_FN Real operator[](int k) const { return at[k]; }

    /// Lets finish() take a plain sum as a `real`.
    ROOKERY_FN operator Real() const requires(width == 1) {  // NOLINT(google-explicit-constructor)
        return at[0];
    }

    static ROOKERY_FN BasicFold identity() { return {Operations::template identity<Real>()...}; }

    friend ROOKERY_FN BasicFold combine(const BasicFold& a, const BasicFold& b) {
        BasicFold both;
        int k = 0;
        ((both.at[k] = Operations::combine(a.at[k], b.at[k]), ++k), ...);
        return both;
    }
};

/// Carries out step 1 of the tree on term(0), term(1), ...
template <class Real, class Term>
ROOKERY_FN auto fold_pack(Term term) {
    if constexpr (pack_size<Real> == 2) {
        return combine(term(0), term(1));
    } else {
        return combine(combine(term(0), term(1)), combine(term(2), term(3)));
    }
}

/// The fold of some tiles of a row, in a form whose size does not depend on the objective.
template <class Real>
struct Partial {
    Real at[max_fold_width];
    Word32 outside;  ///< It is nonzero if any of the coordinates is out of bounds.

    template <class Fold>
    ROOKERY_FN Fold fold() const {
        Fold value;
        for (int k = 0; k < Fold::width; ++k) value.at[k] = at[k];
        return value;
    }

    template <class Fold>
    static ROOKERY_FN Partial of(const Fold& fold, Word32 outside) {
        Partial partial{{}, outside};
        for (int k = 0; k < Fold::width; ++k) partial.at[k] = fold.at[k];
        return partial;
    }
};

}  // namespace rookery
