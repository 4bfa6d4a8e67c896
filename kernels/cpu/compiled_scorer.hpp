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

    Partial<Real> fold_tile(Simd simd, const Landscape<Real>& land, const Real* row,
                            Index tile) const override {
        Total total = Total::identity();
        if constexpr (Objective::traits.form == Form::term) {
            vectorised(simd, [&] { total = fold_columns(land, row, land.layout.columns_of(tile)); });
        }
        return Partial<Real>::of(total, 0);
    }

    Outcome<Real> close(Simd simd, const Landscape<Real>& land, const Real* row,
                        Partial<Real>* tiles) const override {
        Outcome<Real> outcome{};
        vectorised(simd, [&] {
            join_tiles<Objective>(land, 0, row, tiles, Solo{});
            if constexpr (Objective::traits.form == Form::parts) {
                for (Index chunk = 0; tiles[0].outside == 0 && chunk < land.chunks(); ++chunk) {
                    tiles[0].at[0] += land.with_vector(row, [&](BasicVector<Real> x) {
                        return sum_parts(x, land.table(), land.parts_of(chunk));
                    });
                }
            }
            outcome = outcome_of<Objective>(land, row, tiles[0]);
        });
        return outcome;
    }

    void post_subtrees(const Landscape<Real>& land, Index member, const Real* row,
                       Partial<Real>* tiles) const override {
        join_tiles<Objective>(land, member, row, tiles, Solo{});
    }

    Outcome<Real> close_slices(const Landscape<Real>& land, Index member) const override {
        if constexpr (Objective::traits.form != Form::term) {
            return Outcome<Real>::outside();
        } else {
            return outcome_of<Objective, Real>(land, nullptr, join_slices<Objective>(land, member));
        }
    }

    Partial<Real> identity() const override { return Oracle<Objective>::identity(); }

    Partial<Real> joined(const Partial<Real>& a, const Partial<Real>& b) const override {
        return Oracle<Objective>::joined(a, b);
    }

    Partial<Real> fold_terms(Simd simd, const Landscape<Real>& land, const Real* seen,
                             Span terms) const override {
        return with_fma(simd, [&] { return Oracle<Objective>::fold_terms(land, seen, terms); });
    }

    Real finished(Simd simd, const Landscape<Real>& land, const Partial<Real>& total) const override {
        return with_fma(simd, [&] { return Oracle<Objective>::finished(land, total); });
    }

    Score<Real> score(Simd simd, const Landscape<Real>& land, const Real* row,
                      const Overlay<Real>& overlay) const override {
        if constexpr (Objective::traits.form == Form::term) {
            return Score<Real>::worst();
        } else {
            return with_fma(simd, [&] { return Oracle<Objective>::score(land, row, overlay); });
        }
    }

  private:
    /// Folds side by side, one array for each component, which is the form that vectorises.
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

    /// Steps 1 to 3 of the tree in fold.hpp.
    static Total fold_columns(const Landscape<Real>& land, const Real* row, Span columns) {
        constexpr int round_size = strands * pack_size<Real>;
        const int size = static_cast<int>(columns.count);
        const int count = greatest(size - Objective::traits.reach, 0);

        alignas(64) Real seen[tile_size];
        const Real* x = row + columns.first;
        if (land.lens.alters()) {
            for (int i = 0; i < size; ++i) seen[i] = land.lens(x[i], columns.first + i);
            x = seen;
        }

        Folds<tile_size> terms;
        const Index first = land.layout.first + columns.first;
        ROOKERY_INDEPENDENT
        for (int i = 0; i < count; ++i) {
            terms.set(i, Objective::term_at({x + i, land.layout.dimensions}, first + i, land.table()));
        }
        const int padded = static_cast<int>(round_up(count, round_size));
        for (int i = count; i < padded; ++i) terms.set(i, Total::identity());

        Folds<strands> strand;
        for (int s = 0; s < strands; ++s) strand.set(s, Total::identity());
        for (int round = 0; round < padded; round += round_size) {
            for (int s = 0; s < strands; ++s) {
                const auto term = [&](int place) { return terms.get(round + s * pack_size<Real> + place); };
                strand.set(s, combine(strand.get(s), fold_pack<Real>(term)));
            }
        }
        return across_strands(strand);
    }

    static Real sum_parts(BasicVector<Real> x, BasicTable<Real> table, Span parts) {
        Folds<strands> strand;
        for (int s = 0; s < strands; ++s) strand.set(s, Total::identity());
        for (Index first = parts.first; first < parts.end(); first += strands) {
            const int count = static_cast<int>(least<Index>(strands, parts.end() - first));
            ROOKERY_INDEPENDENT
            for (int s = 0; s < count; ++s) strand.at[0][s] += Objective::part_at(x, first + s, table);
        }
        return across_strands(strand)[0];
    }

    static Total across_strands(Folds<strands>& strand) {
        ROOKERY_UNROLL
        for (int half = strands / 2; half > 0; half /= 2) {
            for (int s = 0; s < half; ++s) strand.set(s, combine(strand.get(s), strand.get(s + half)));
        }
        return strand.get(0);
    }
};

}  // namespace rookery::cpu
