// Takes one point through the steps of a bbob function, a block of coordinates at a time. Every sum runs in
// the order of its index, so neither the size of a block nor how much is held changes a bit.
#pragma once

#include "kernels/objective/arguments.hpp"
#include "kernels/objective/bbob/shapes.hpp"

// An array stays in a GPU's registers only if the loops over it are laid out in line.
#ifdef __CUDACC_RTC__
#define ROOKERY_PRAGMA(text) _Pragma(#text)
#define ROOKERY_UNROLL_IF_SHORT(length) ROOKERY_PRAGMA(unroll((length) <= 64 ? (length) : block))
#else
#define ROOKERY_UNROLL_IF_SHORT(length)
#endif

namespace rookery::bbob {

/// A GPU's program is compiled for one function and size. With zeros, both are read at run time.
template <class Real, int Function = 0, Index Dimensions = 0>
class Formula {
  public:
    ROOKERY_FN Formula(BasicVector<Real> x, BasicTable<Real> table)
        : x_(x),
          cells_(static_cast<const Real*>(__builtin_assume_aligned(table.cells(), pack_bytes))),
          definition_(definition_of(is_fixed ? Function : static_cast<int>(cell(Places::function)))),
          dimensions_(is_fixed ? Dimensions : x.size()),
          places_(definition_, dimensions_) {}

    ROOKERY_FN Real value() const {
        Real centred[held_inputs];
        ROOKERY_UNROLL_IF_SHORT(held_inputs)
        for (int j = 0; j < inputs_held(); ++j) centred[j] = centred_at(j);

        Tally tally{.total = definition_.peaks > 0 ? math::infinity<Real>() : 0};
        // Where z is y, a pass is one block. Otherwise it is as much of z as a thread may hold, and each pass
        // works all of y out again.
        const bool mixes = definition_.has(second_matrix) || definition_.peaks > 0;
        const Index pass_size = mixes ? held_outputs : block;
        ROOKERY_ROLLED
        for (Index pass = 0; pass < places_.outputs; pass += pass_size) {
            const int count =
                mixes ? static_cast<int>(least(round_up(places_.outputs - pass, block), pass_size)) : block;
            Real z[held_outputs];
            ROOKERY_UNROLL_IF_SHORT(held_outputs)
            for (int k = 0; k < count; ++k) z[k] = 0;
            const Index end = mixes ? dimensions_ : pass + block;
            ROOKERY_ROLLED
            for (Index first = mixes ? 0 : pass; first < end; first += block) {
                Values y = distorted(
                    first, definition_.has(first_matrix) ? rotated(first, centred) : shifted(first));
                if (first == 0) tally.lead = y[0];
                if (definition_.shape == BaseFunction::step_ellipsoid)
                    y = Values::of([&](int k) { return stepped(y[k]); });
                if (mixes) add_columns(first, y, pass, count, z);
                for (int k = 0; !mixes && k < block; ++k) z[k] = y[k];
            }
            ROOKERY_UNROLL_IF_SHORT(held_outputs)
            for (int first = 0; first < count; first += block)
                add_terms(pass + first, Values::of([&](int k) { return z[first + k]; }), tally);
        }
        return finished(definition_.shape, tally.total, tally.lead, Real(dimensions_)) + unrotated_part() +
               cell(Places::optimum);
    }

  private:
    static constexpr bool is_fixed = Function != 0;
    /// A long point is not in a GPU's registers, so each of its coordinates should serve more rows at once.
    /// On an H100 that saves a third of the time in 80 dimensions.
    static constexpr int block = is_fixed && Dimensions <= 64 ? 4 : Places::widest_block;

    // The lengths of a thread's two arrays, which are bounded whatever the size of the problem.
    static constexpr int most_held = is_fixed ? 256 : 1024;
    static constexpr int held_inputs =
        is_fixed ? static_cast<int>(least<Index>(Dimensions, most_held)) : most_held;
    static constexpr int held_outputs =
        is_fixed ? static_cast<int>(least<Index>(
                       round_up(Places(definition_of(Function), Dimensions).outputs, block), most_held))
                 : most_held;

    using Values = Block<Real, block>;

    struct Tally {
        Real total;
        Real lead = 0;  ///< y[0]
        Real last = 0;  ///< The last coordinate of z so far.
    };

    ROOKERY_FN int inputs_held() const {
        return definition_.has(first_matrix) ? static_cast<int>(least<Index>(dimensions_, held_inputs)) : 0;
    }

    ROOKERY_FN Real cell(Index place) const { return cells_[place]; }
    ROOKERY_FN Real centred_at(Index i) const { return x_[i] - cell(places_.centre + i); }

    ROOKERY_FN Values shifted(Index first) const {
        return Values::of([&](int k) { return first + k < dimensions_ ? centred_at(first + k) : 0; });
    }

    ROOKERY_FN Values rotated(Index first, const Real* centred) const {
        Values sum{};
        const auto add_column = [&](Index j, Real factor) {
            const Index column = places_.first_matrix + j * places_.width + first;
            ROOKERY_EACH_IN_BLOCK
            for (int k = 0; k < block; ++k) sum.at[k] = math::fma(cell(column + k), factor, sum[k]);
        };
        ROOKERY_UNROLL_IF_SHORT(held_inputs)
        for (int j = 0; j < inputs_held(); ++j) add_column(j, centred[j]);
        for (Index j = held_inputs; j < dimensions_; ++j) add_column(j, centred_at(j));
        return sum;
    }

    ROOKERY_FN Values distorted(Index first, Values y) const {
        if (definition_.has(oscillation)) y = Values::of([&](int k) { return oscillated(y[k]); });
        if (definition_.asymmetry != 0) {
            const Real beta = Real(definition_.asymmetry);
            y = Values::of([&](int k) { return skewed(y[k], beta * cell(places_.ramp + first + k)); });
        }
        if (definition_.shape == BaseFunction::bueche_rastrigin)
            y = Values::of([&](int k) { return k % 2 == 0 && y[k] > 0 ? 10 * y[k] : y[k]; });
        const Real offset = Real(definition_.offset);
        return Values::of([&](int k) { return math::fma(cell(places_.scale + first + k), y[k], offset); });
    }

    /// Adds what a block of y gives to the `count` coordinates of z from `pass` on.
    ROOKERY_FN void add_columns(Index first, const Values& y, Index pass, int count, Real* z) const {
        const auto place = [&](int j, int k) { return (first + j) * places_.output_width + pass + k; };
        const auto add = [&](auto factor) {
            ROOKERY_UNROLL_IF_SHORT(held_outputs)
            for (int k = 0; k < count; ++k) {
                Real sum = z[k];
                ROOKERY_UNROLL
                for (int j = 0; j < block; ++j)
                    sum = math::fma(cell(places_.second_matrix + place(j, k)), factor(j, k), sum);
                z[k] = sum;
            }
        };
        if (definition_.peaks > 0) {
            add([&](int j, int k) { return math::square(y[j] - cell(places_.peak_centres + place(j, k))); });
        } else {
            add([&](int j, int) { return y[j]; });
        }
    }

    ROOKERY_FN void add_terms(Index first, const Values& z, Tally& tally) const {
        const Values before = Values::of([&](int k) { return k == 0 ? tally.last : z[k - 1]; });
        const Values weight = Values::of([&](int k) { return cell(places_.weight + first + k); });
        const Values terms = terms_of(definition_.shape, z, before, weight, Real(dimensions_));
        ROOKERY_UNROLL_ON_GPU
        for (int k = 0; k < block; ++k) {
            if (first + k >= places_.outputs) break;
            tally.total = definition_.peaks > 0 ? least(terms[k], tally.total) : tally.total + terms[k];
        }
        tally.last = z[block - 1];
    }

    /// Returns the penalty and Lunacek's bowls, which are worked out from x itself.
    ROOKERY_FN Real unrotated_part() const {
        if (definition_.penalty == 0) return 0;
        Real outside = 0;
        for (Index i = 0; i < dimensions_; ++i) outside += excess_squared(x_[i], Real(half_width));
        const Real penalty = Real(definition_.penalty) * outside;
        if (definition_.shape == BaseFunction::weierstrass) return penalty / Real(dimensions_);
        if (definition_.shape != BaseFunction::lunacek) return penalty;
        return penalty + lower_bowl<Real>(x_, dimensions_, [&](Index i) { return cell(places_.centre + i); });
    }

    BasicVector<Real> x_;
    const Real* cells_;  ///< They are known to be aligned, so that a GPU reads several in one load.
    Definition definition_;
    Index dimensions_;
    Places places_;
};

}  // namespace rookery::bbob

#undef ROOKERY_UNROLL_IF_SHORT
#undef ROOKERY_PRAGMA
