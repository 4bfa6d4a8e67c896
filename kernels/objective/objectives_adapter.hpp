// The `objectives` form of an objective file, which gives several values, and perhaps constraints too.
#pragma once

#include "kernels/objective/constraints.hpp"
#include "kernels/objective/fit_adapter.hpp"

namespace rookery {

// clang-format off
template <class Adapter>
inline constexpr bool has_objectives =
    requires(VectorNear<Adapter, typename Adapter::V> x, typename Adapter::T data,
             BasicValues<typename Adapter::Real>& f) { objectives(x, data, f); };

template <class Adapter>
inline constexpr bool has_constrained_objectives =
    requires(VectorNear<Adapter, typename Adapter::V> x, typename Adapter::T data,
             BasicValues<typename Adapter::Real>& f, BasicConstraints<typename Adapter::Real>& c) {
        objectives(x, data, f, c);
    };
// clang-format on

/// `Adapter` is the file's ObjectiveAdapter, whose functions are replaced.
template <class Adapter>
struct ObjectivesAdapter : Adapter {
    using R = typename Adapter::Real;
    using V = VectorNear<Adapter, BasicVector<R>>;
    using T = BasicTable<PlainOf<R>>;

    static constexpr bool lists_constraints = has_constrained_objectives<Adapter>;

    // clang-format off
    static_assert(!requires(V x, T data, BasicValues<R>& f) { objectives(x, data, f, BasicConstraints<R>(0)); },
                  "it must be: void objectives(Vector x, Table data, Values& f, Constraints& c)");
    // clang-format on
    static_assert(!Adapter::has_finish, "finish goes with term or part, not with objectives");

    static constexpr ObjectiveTraits traits = [] {
        ObjectiveTraits own = Adapter::traits;
        own.constrained = Adapter::has_violation || lists_constraints;
        own.lists_constraints = lists_constraints;
        own.gives_objectives = true;
        return own;
    }();

    /// A value that the file does not set is NaN. Any violation() of its own counts as the last constraint.
    static ROOKERY_FN void objectives_at(BasicVector<R> x, T data, BasicValues<R>& f,
                                         BasicConstraints<R>& c) {
        BasicValues<R> unset = f;
        for (Index k = 0; k < f.size(); ++k) unset[k] = R(bits_as<float>(0x7fc00000U));
        typename Adapter::Room room;
        if constexpr (lists_constraints) {
            objectives(V{room.contiguous(x)}, data, f, c);
        } else {
            objectives(V{room.contiguous(x)}, data, f);
        }
        if constexpr (Adapter::has_violation) c.at_most(Adapter::violation_at(x, data), 0, "violation");
    }

    /// The launchers of the other algorithms need these to compile. No run calls them.
    static ROOKERY_FN R value_at(BasicVector<R> /*x*/, T /*data*/) { return 0; }
    static ROOKERY_FN R value_and_constraints_at(BasicVector<R> /*x*/, T /*data*/,
                                                 BasicConstraints<R>& /*c*/) {
        return 0;
    }
};

}  // namespace rookery
