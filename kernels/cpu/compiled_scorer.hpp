// The CPU's loops around one objective.
#pragma once

#include "kernels/cpu/scorer.hpp"

namespace rookery::cpu {

template <class Objective>
class CompiledScorer final : public Scorer<typename Objective::Real> {
    using Real = typename Objective::Real;
    using Total = typename Objective::Total;

  public:
    ObjectiveTraits traits() const override { return Objective::traits; }

    void inspect(const Inspection<Real>& inspection, Index inspector) const override {
        rookery::inspect<Objective>(inspection, inspector);
    }

    Partial<Real> fold_tile(Simd simd, const ProblemView<Real>& problem, const Real* row,
                            Index tile) const override {
        Total total = Total::identity();
        if constexpr (Objective::traits.form == Form::term) {
            vectorised(simd, [&] { total = fold_columns(problem, row, problem.layout.columns_of(tile)); });
        }
        return Partial<Real>::of(total, 0);
    }

    Outcome<Real> score_row(Simd simd, const ProblemView<Real>& problem, const Real* row,
                            Partial<Real>* tiles, const ConstraintOutput<Real>& constraints) const override {
        Outcome<Real> outcome{};
        vectorised(simd, [&] {
            join_tiles<Objective>(problem, 0, row, tiles, SingleThread{});
            if constexpr (Objective::traits.form == Form::parts) {
                for (Index chunk = 0; tiles[0].outside == 0 && chunk < problem.chunks(); ++chunk) {
                    tiles[0].at[0] += with_vector<Objective>(problem, row, [&](BasicVector<Real> x) {
                        return sum_parts(x, problem.table(), problem.parts_of(chunk));
                    });
                }
            }
            outcome = outcome_of<Objective>(problem, row, tiles[0], constraints);
        });
        return outcome;
    }

    void write_subtrees(const ProblemView<Real>& problem, Index member, const Real* row,
                        Partial<Real>* tiles) const override {
        join_tiles<Objective>(problem, member, row, tiles, SingleThread{});
    }

    Outcome<Real> score_slices(const ProblemView<Real>& problem, Index member) const override {
        if constexpr (Objective::traits.form != Form::term) {
            return Outcome<Real>::outside();
        } else {
            return outcome_of<Objective, Real>(problem, nullptr, join_slices<Objective>(problem, member));
        }
    }

    Partial<Real> identity() const override { return ObjectiveRef<Objective>::identity(); }

    Partial<Real> joined(const Partial<Real>& a, const Partial<Real>& b) const override {
        return ObjectiveRef<Objective>::joined(a, b);
    }

    Partial<Real> fold_terms(Simd simd, const ProblemView<Real>& problem, const Real* values,
                             Range terms) const override {
        return with_fma(simd, [&] { return ObjectiveRef<Objective>::fold_terms(problem, values, terms); });
    }

    Real finished(Simd simd, const ProblemView<Real>& problem, const Partial<Real>& total) const override {
        return with_fma(simd, [&] { return ObjectiveRef<Objective>::finished(problem, total); });
    }

    Score<Real> score(Simd simd, const ProblemView<Real>& problem, const Real* row,
                      const Overlay<Real>& overlay) const override {
        return with_fma(simd, [&] { return ObjectiveRef<Objective>::score(problem, row, overlay); });
    }

  private:
    /// Holds many folds with one array for each component, because that layout vectorises.
    template <int Size>
    struct Folds {
        alignas(64) Real at[Total::width][Size];

        Total get(int i) const {
            Total fold;
            for (int k = 0; k < Total::width; ++k) fold.at[k] = at[k][i];
            return fold;
        }
        void set(int i, const Total& fold) {
            for (int k = 0; k < Total::width; ++k) at[k][i] = fold.at[k];
        }
    };

    /// Carries out steps 1 to 3 of the tree in fold.hpp.
    static Total fold_columns(const ProblemView<Real>& problem, const Real* row, Range columns) {
        constexpr int round_size = accumulator_count * pack_size<Real>;
        const int size = static_cast<int>(columns.count);
        const int count = greatest(size - Objective::traits.reach, 0);

        alignas(64) Real values[tile_size];
        const Real* x = row + columns.first;
        if (problem.transform.alters()) {
            for (int i = 0; i < size; ++i) values[i] = problem.transform(x[i], columns.first + i);
            x = values;
        }

        Folds<tile_size> terms;
        const Index first = problem.layout.first + columns.first;
        ROOKERY_INDEPENDENT
        for (int i = 0; i < count; ++i) {
            terms.set(i, Objective::term_at({x + i, problem.layout.dimensions}, first + i, problem.table()));
        }
        const int padded = static_cast<int>(round_up(count, round_size));
        for (int i = count; i < padded; ++i) terms.set(i, Total::identity());

        Folds<accumulator_count> totals;
        for (int s = 0; s < accumulator_count; ++s) totals.set(s, Total::identity());
        for (int round = 0; round < padded; round += round_size) {
            for (int s = 0; s < accumulator_count; ++s) {
                const auto term = [&](int place) { return terms.get(round + s * pack_size<Real> + place); };
                totals.set(s, combine(totals.get(s), fold_pack<Real>(term)));
            }
        }
        return across_accumulators(totals);
    }

    static Real sum_parts(BasicVector<Real> x, BasicTable<Real> table, Range parts) {
        Folds<accumulator_count> totals;
        for (int s = 0; s < accumulator_count; ++s) totals.set(s, Total::identity());
        for (Index first = parts.first; first < parts.end(); first += accumulator_count) {
            const int count = static_cast<int>(least<Index>(accumulator_count, parts.end() - first));
            ROOKERY_INDEPENDENT
            for (int s = 0; s < count; ++s) totals.at[0][s] += Objective::part_at(x, first + s, table);
        }
        return across_accumulators(totals)[0];
    }

    static Total across_accumulators(Folds<accumulator_count>& totals) {
        ROOKERY_UNROLL
        for (int half = accumulator_count / 2; half > 0; half /= 2) {
            for (int s = 0; s < half; ++s) totals.set(s, combine(totals.get(s), totals.get(s + half)));
        }
        return totals.get(0);
    }
};

}  // namespace rookery::cpu
