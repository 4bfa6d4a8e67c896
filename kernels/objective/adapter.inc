// Gathers the functions of the objective file just read into a type for the launchers. See scope.hpp.

template <class R>
struct ObjectiveAdapter {
    using Real = R;
    using TermResult = decltype(term(*static_cast<BasicWindow<R>*>(nullptr), Index{}, BasicTable<R>{}));
    using Total = typename FoldOf<R, TermResult>::Type;

    static constexpr ObjectiveTraits traits{same_type<TermResult, Undefined> ? Form::whole : Form::term,
                                            reach, false};

    static ROOKERY_FN Total term_at(BasicWindow<R> x, Index i, BasicTable<R> data) {
        return term(x, i, data);
    }

    static ROOKERY_FN R finished(Total total, Index dimensions, BasicTable<R> data) {
        if constexpr (same_type<decltype(finish(total, dimensions, data)), Undefined>) {
            static_assert(Total::width == 1, "a Fold of several numbers needs a finish function");
            return total[0];
        } else {
            return finish(total, dimensions, data);
        }
    }

    static ROOKERY_FN R value_at(BasicVector<R> x, BasicTable<R> data) { return objective(x, data); }
};

using Objective = ObjectiveAdapter<real>;
