// A group of lanes scores one tile. Every kernel that runs a mover is built on this.
#pragma once

#include "kernels/backend/mover.hpp"
#include "kernels/cuda/device/warp.cuh"

namespace rookery::cuda {

/// A fused objective takes its terms straight from registers. For any other, the row must be stored first.
template <class Objective>
inline constexpr bool is_fused = Objective::traits.form == Form::term&& Objective::traits.reach == 0;

/// The bounds and random numbers that a move needs for one pack.
template <class Real>
struct PackContext {
    Index pack;
    Pack<Real> lower;
    Pack<Real> upper;
    RandomBlock draws;
    RandomBlock spares;

    template <class Mover>
    static ROOKERY_FN PackContext of(const Mover& mover, RandomKey random_key, Index address, Index pack,
                                     RandomBlock draws) {
        return {pack, mover.problem.bounds.lower.pack(pack), mover.problem.bounds.upper.pack(pack), draws,
                mover.needs_spare() ? random_key.block(Mover::spare_purpose, address + pack) : RandomBlock{}};
    }

    ROOKERY_FN Coordinate<Real> at(int place) const {
        return {pack * pack_size<Real> + place, lower.at[place], upper.at[place],
                Draw<Real>::of(draws, place), Draw<Real>::of(spares, place)};
    }

    ROOKERY_FN bool excludes(const Layout& layout, const Pack<Real>& x) const {
        bool outside = false;
#pragma unroll
        for (int place = 0; place < pack_size<Real>; ++place) {
            outside |= at(place).column < layout.width && at(place).excludes(x.at[place]);
        }
        return outside;
    }
};

/// `Lanes` neighbouring lanes share a tile. Each lane takes every Lanes-th pack, up to `Packs` of them. The
/// loop over rounds of 32 packs is unrolled `Unroll` times.
template <int Lanes, int Packs, int Unroll>
struct TileGroup {
    static constexpr int accumulators_held = least(accumulator_count / Lanes, Packs);

    Range columns;
    bool active;  ///< An idle group still takes part in the warp's exchanges.

    static ROOKERY_FN int lane() { return static_cast<int>(threadIdx.x % Lanes); }

    /// Returns the index in the row of this lane's k-th pack.
    template <class Real>
    ROOKERY_FN Index pack(int k) const {
        return columns.first / pack_size<Real> + (k * Lanes + lane());
    }

    template <class Real>
    ROOKERY_FN bool holds(int k) const {
        return active && (k * Lanes + lane()) * pack_size<Real> < static_cast<int>(columns.count);
    }

    /// Calls visit(k, s) for each of this lane's packs in order, where s is the pack's accumulator.
    template <class Real, class Visit>
    ROOKERY_FN void each_pack(Visit visit) const {
        if constexpr (warp_size == 1) {  // So many copies of a move would take a driver minutes to compile.
#pragma unroll 1
            for (int k = 0; k < Packs && holds<Real>(k); ++k) visit(k, k % accumulators_held);
            return;
        }
#pragma unroll Unroll
        for (int round = 0; round < Packs; round += accumulators_held) {
#pragma unroll
            for (int s = 0; s < accumulators_held; ++s) {
                if (round + s < Packs && holds<Real>(round + s)) visit(round + s, s);
            }
        }
    }

    /// Carries out steps 1 to 3 of the tree in fold.hpp, on the packs that produce(k) returns. Unless the
    /// objective is fused, produce must also store them in `row`. Every lane of the warp must call it, and
    /// each gets its own group's fold.
    template <class Objective, class Real, class Produce>
    ROOKERY_FN auto fold(const ProblemView<Real>& problem, const Real* row, Produce produce) const {
        using Total = typename Objective::Total;
        if constexpr (is_fused<Objective>) {
            return fold_packs<Total, Real>([&](int k) {
                const Pack<Real> x = produce(k);
                const Pack<Real> moved_to = problem.transform.shift.pack(pack<Real>(k));
                return fold_pack<Real>([&](int place) -> Total {
                    const Index first = pack<Real>(k) * pack_size<Real>;
                    const bool padding = problem.layout.width % pack_size<Real> != 0 &&
                                         place >= problem.layout.width % pack_size<Real> &&
                                         first + place >= problem.layout.width;
                    // Padding repeats the pack's first term, since a branch would keep the terms from
                    // overlapping.
                    const Index column = padding ? first : first + place;
                    const Real argument = problem.transform(padding ? x.at[0] : x.at[place], column,
                                                            padding ? moved_to.at[0] : moved_to.at[place]);
                    const Total term = Objective::term_at({&argument, problem.layout.dimensions},
                                                          problem.layout.first + column, problem.table());
                    return padding ? Total::identity() : term;
                });
            });
        } else {
            each_pack<Real>([&](int k, int) { produce(k); });
            __syncwarp();
            if constexpr (Objective::traits.form == Form::term) {
                return fold_packs<Total, Real>([&](int k) {
                    return fold_pack<Real>([&](int place) -> Total {
                        const Index column = pack<Real>(k) * pack_size<Real> + place;
                        if (column + Objective::traits.reach >= columns.end()) return Total::identity();
                        return term_at_column<Objective>(
                            problem, column, [&](Index at) { return problem.transform(row[at], at); });
                    });
                });
            } else {
                return Total::identity();
            }
        }
    }

  private:
    template <class Total, class Real, class FoldOfPack>
    ROOKERY_FN Total fold_packs(FoldOfPack fold_of_pack) const {
        Total held[accumulators_held];
#pragma unroll
        for (Total& total : held) total = Total::identity();
        each_pack<Real>([&](int k, int s) { held[s] = combine(held[s], fold_of_pack(k)); });
#pragma unroll
        for (int half = accumulator_count / Lanes / 2; half > 0; half /= 2) {
#pragma unroll
            for (int s = 0; s < accumulators_held; ++s) {
                if (s < half && s + half < accumulators_held) held[s] = combine(held[s], held[s + half]);
            }
        }
        return across_lanes<Lanes>(held[0], [](Total a, Total b) { return combine(a, b); });
    }
};

}  // namespace rookery::cuda
