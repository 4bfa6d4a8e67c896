// This follows the text of an objective file, and gathers its functions into a type for the launchers. See
// scope.hpp.

template <class R>
struct ObjectiveAdapter {
    using Real = R;
    using V = BasicVector<R>;
    using W = BasicWindow<R>;
    using T = BasicTable<PlainOf<R>>;

    static constexpr bool has_few_dimensions = rookery_has_few_dimensions;

    // clang-format off
    static constexpr bool has_plain_objective = requires(V x, T data) { objective(x, data); };
    static constexpr bool lists_constraints =
        !has_plain_objective && requires(V x, T data, BasicConstraints<R>& c) { objective(x, data, c); };
    static constexpr bool takes_a_copy_of_constraints =
        lists_constraints && requires(V x, T data) { objective(x, data, BasicConstraints<R>(0)); };

    static_assert(has_plain_objective || lists_constraints, "it must be: real objective(Vector x, Table data)");
    static_assert(!takes_a_copy_of_constraints, "it must be: real objective(Vector x, Table data, Constraints& c)");
    static_assert(requires(V x, T data) { violation(x, data); }, "it must be: real violation(Vector x, Table data)");
    static_assert(requires(W x, T data) { term(x, 0, data); }, "it must be: real term(Window x, Index i, Table data)");
    static_assert(requires(T data) { parts(0, data); }, "it must be: Index parts(Index dimensions, Table data)");
    static_assert(requires(V x, T data) { part(x, 0, data); }, "it must be: real part(Vector x, Index k, Table data)");
    // clang-format on

    using TermResult = decltype(term(some<W>(), 0, some<T>()));
    using Total = typename FoldOf<R, TermResult>::Type;

    static_assert(
        requires(Total total, T data) { finish(total, 0, data); },
        "it must be: real finish(real or Fold<...> total, Index dimensions, Table data)");

    static constexpr bool has_terms = is_defined<TermResult>;
    static constexpr bool has_parts = is_defined<decltype(part(some<V>(), 0, some<T>()))>;
    static constexpr bool has_whole = lists_constraints || requires(V x, T data) {
        requires is_defined<decltype(objective(x, data))>;
    };
    static constexpr bool has_violation = is_defined<decltype(violation(some<V>(), some<T>()))>;
    static constexpr bool constrained = has_violation || lists_constraints;
    static constexpr bool has_finish = is_defined<decltype(finish(some<Total>(), 0, some<T>()))>;

    static_assert(has_terms + has_parts + has_whole <= 1,
                  "the file must define one of objective, part and term");
    static_assert(has_parts == is_defined<decltype(parts(0, some<T>()))>,
                  "part and parts are defined together");
    static_assert(has_finish || Total::width == 1, "a Fold of several numbers needs a finish function");
    static_assert(!has_finish || !has_whole, "finish goes with term or part, not with objective");
    static_assert(reach >= 0 && reach <= max_reach, "reach runs from 0 to 64");

    static constexpr ObjectiveTraits traits{
        has_parts                   ? Form::parts
        : has_terms && !constrained ? Form::term
                                    : Form::whole,
        reach, constrained, has_finish || same_type<Total, BasicFold<R, Product>>, lists_constraints};

    /// Room for a copy of the point, if the file asks for x.data() and the coordinates are not in one array.
    struct Room {
        PlainOf<R> copy[rookery_copied_coordinates + 1];

        /// The result is the argument itself, so that a file may take its Vector by reference.
        ROOKERY_FN V& contiguous(V& x) {
            if constexpr (rookery_copied_coordinates > 0 && same_type<R, PlainOf<R>>) x.make_contiguous(copy);
            return x;
        }
    };

    static ROOKERY_FN BasicConstraints<R> new_constraints(const ConstraintOutput<PlainOf<R>>& output = {}) {
        return BasicConstraints<R>(rookery_tolerance, output);
    }

    /// Serves a file that lists its constraints. Any violation() of its own counts as the last of them.
    static ROOKERY_FN R value_and_constraints_at(V x, T data, BasicConstraints<R>& c) {
        Room room;
        const R value = R(objective(room.contiguous(x), data, c));
        if constexpr (has_violation) c.at_most(R(violation(room.contiguous(x), data)), 0, "violation");
        return value;
    }

    static ROOKERY_FN Total term_at(W x, Index i, T data) { return term(x, i, data); }
    static ROOKERY_FN R part_at(V x, Index k, T data) {
        Room room;
        return R(part(room.contiguous(x), k, data));
    }

    static ROOKERY_FN Index part_count([[maybe_unused]] Index dimensions, [[maybe_unused]] T data) {
        if constexpr (has_parts) return Index(parts(dimensions, data));
        return 0;
    }

    static ROOKERY_FN R finished(Total total, [[maybe_unused]] Index dimensions, [[maybe_unused]] T data) {
        if constexpr (has_finish) return R(finish(total, dimensions, data));
        return total[0];
    }

    static ROOKERY_FN R violation_at([[maybe_unused]] V x, [[maybe_unused]] T data) {
        if constexpr (lists_constraints) {
            auto c = new_constraints();
            value_and_constraints_at(x, data, c);
            return c.violation();
        } else if constexpr (has_violation) {
            Room room;
            return R(violation(room.contiguous(x), data));
        }
        return 0;
    }

    /// Computes the value of an objective of any form, serially on one thread.
    static ROOKERY_FN R value_at(V x, T data) {
        if constexpr (lists_constraints) {
            auto c = new_constraints();
            return value_and_constraints_at(x, data, c);
        } else if constexpr (has_whole) {
            Room room;
            return R(objective(room.contiguous(x), data));
        } else {
            Total total = Total::identity();
            const Index count = has_parts ? part_count(x.size(), data) : x.size() - reach;
            for (Index i = 0; i < count; ++i) {
                if constexpr (has_parts) {
                    total = combine(total, Total(part_at(x, i, data)));
                } else {
                    R window[reach + 1];
                    for (int k = 0; k <= reach; ++k) window[k] = x[i + k];
                    total = combine(total, term_at({window, x.size(), reach, x.fault()}, i, data));
                }
            }
            return finished(total, x.size(), data);
        }
    }
};

using Objective = WithLaterForms<ObjectiveAdapter<real>, RookeryFitSettings>::Type;
