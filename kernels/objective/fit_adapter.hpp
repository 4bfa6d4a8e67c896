// The `residual` and `residuals` forms of an objective file. They are looked for only in a file that has no
// other form, so the helpers of other files may have these names.
#pragma once

#include "kernels/objective/residuals.hpp"
#include "kernels/objective/traits.hpp"

namespace rookery {

/// A call with this argument finds the functions in the namespace of `Neighbour`, and nothing else of the
/// same name. So this header can come before the file, out of the reach of its macros.
template <class Neighbour, class Vector>
struct VectorNear : Vector {};

template <class Adapter>
inline constexpr bool has_residual = requires(VectorNear<Adapter, typename Adapter::V> x,
                                              typename Adapter::T data) {
    static_cast<void>(typename Adapter::Real(residual(x, Index(0), data)));
};

template <class Adapter, class Settings>
inline constexpr bool has_residuals = requires(VectorNear<Adapter, typename Adapter::V> x,
                                               typename Adapter::T data,
                                               BasicResiduals<typename Adapter::Real, Settings>& out) {
    residuals(x, data, out);
};

/// `Adapter` is the file's ObjectiveAdapter, whose functions are replaced.
template <class Adapter, class Settings>
struct FitAdapter : Adapter {
    using R = typename Adapter::Real;
    using V = VectorNear<Adapter, BasicVector<R>>;
    using T = BasicTable<PlainOf<R>>;
    using Residual = FitResidual<R>;
    using Sink = BasicResiduals<R, Settings>;

    static constexpr bool has_parts = has_residual<Adapter>;
    static constexpr bool has_whole = has_residuals<Adapter, Settings>;

    static_assert(has_parts != has_whole,
                  "the file must define one of objective, part and term, or for a fit one of "
                  "real residual(Vector x, Index row, Table data) and "
                  "void residuals(Vector x, Table data, Residuals& out), or for several objectives "
                  "void objectives(Vector x, Table data, Values& f)");
    static_assert(!Adapter::has_finish, "finish goes with term or part, not with a fit's residuals");

    static constexpr ObjectiveTraits traits = [] {
        ObjectiveTraits own = Adapter::traits;
        own.form = has_parts ? Form::parts : Form::whole;
        own.is_fit = true;
        return own;
    }();

    /// Calls visit(residual) for one row of the `residual` form, or for all that the `residuals` form gives.
    template <class Visit>
    static ROOKERY_FN void visit_residuals(BasicVector<R> x, [[maybe_unused]] Index row, T data,
                                           Visit visit) {
        typename Adapter::Room room;
        room.contiguous(x);
        if constexpr (has_parts) {
            visit(Residual::template of_row<Settings>(R(residual(V{x}, row, data)), row, data));
        } else if constexpr (has_whole) {
            Sink out(&visit);
            residuals(V{x}, data, out);
        }
    }

    static ROOKERY_FN Index part_count(Index /*dimensions*/, T data) { return has_parts ? data.rows() : 0; }

    static ROOKERY_FN R part_at(BasicVector<R> x, Index row, T data) {
        R sum(0);
        visit_residuals(x, row, data, [&](const Residual& one) { sum = sum + one.value * one.value; });
        return sum;
    }

    static ROOKERY_FN R value_at(BasicVector<R> x, T data) {
        R sum(0);
        for (Index row = 0; row < (has_parts ? data.rows() : 1); ++row) sum = sum + part_at(x, row, data);
        return sum;
    }
};

}  // namespace rookery
