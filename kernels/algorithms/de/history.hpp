// The success history remembers the scale factors and crossover rates that recently improved a member.
#pragma once

#include "kernels/core/math.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/score.hpp"

namespace rookery::de {

/// The history is updated from at most this many of an island's first members. Members are in no special
/// order, so they are a fair sample.
inline constexpr Index largest_sample = 64;

template <class Real>
struct ControlParameters {
    Real scale;      ///< The papers call it F.
    Real crossover;  ///< The papers call it CR.

    static constexpr ControlParameters first() { return {Real(0.5), Real(0.5)}; }

    /// Draws parameters near these. F follows a Cauchy distribution, and CR a nearly normal one, which is the
    /// sum of four uniform bytes. Each has a spread of 0.1.
    ROOKERY_FN ControlParameters drawn_near(Word32 for_scale, Word32 for_crossover) const {
        const auto cauchy = [&](Word32 half) {
            const Real turn = (Real(half) + Real(0.5)) * Real(0x1p-16) - Real(0.5);
            return math::fma(Real(0.1), math::sinpi(turn) / math::sinpi(Real(0.5) - math::fabs(turn)), scale);
        };
        Real f = cauchy(for_scale & 0xffffU);
        if (f <= 0) f = cauchy(for_scale >> 16);
        const Word32 pairs = (for_crossover & 0x00ff00ffU) + (for_crossover >> 8 & 0x00ff00ffU);
        const Real sum = Real((pairs & 0xffffU) + (pairs >> 16)) - 510;  // Its standard deviation is 147.8.
        return {f <= 0 ? scale : math::at_most(f, Real(1)),
                math::clamp(math::fma(sum, Real(0.1 / 147.8), crossover), Real(0), Real(1))};
    }
};

/// The parameters of one trial, and how much it improved on its parent.
template <class Real>
struct Success {
    ControlParameters<Real> controls;
    Real gain;

    /// Returns the fall in violation, or the fall in value if the violation is unchanged. If the parent had
    /// no finite score, the gain says nothing about the parameters, and counts as 0.
    static ROOKERY_FN Real gain_of(Score<Real> parent, Score<Real> trial) {
        if (!better(trial, parent)) return 0;
        const Real gain = trial.violation < parent.violation ? parent.violation - trial.violation
                                                             : parent.value - trial.value;
        return math::is_finite(gain) ? gain : 0;
    }
};

/// Replaces an island's oldest entry with the means of its successful parameters, weighted by their gains. An
/// item is an island.
template <class Real>
struct UpdateMemory {
    static constexpr const char* header = __FILE__;

    const Success<Real>* successes;
    Index sample_size;
    ControlParameters<Real>* history;
    Index entries;
    Index* oldest;

    ROOKERY_FN void operator()(Index island) const {
        // The sums are doubles, because a gain may be near either end of a float's range.
        double weight = 0;
        double scales = 0;
        double squared_scales = 0;
        double crossovers = 0;
        for (Index k = 0; k < sample_size; ++k) {
            const Success<Real> success = successes[island * sample_size + k];
            const double gain = success.gain;
            const double scale = success.controls.scale;
            weight += gain;
            scales = math::fma(gain, scale, scales);
            squared_scales = math::fma(gain * scale, scale, squared_scales);
            crossovers = math::fma(gain, double{success.controls.crossover}, crossovers);
        }
        if (!(squared_scales > 0) || !math::is_finite(weight)) return;
        // A damaged file could put it out of range.
        const Index entry = Index(Word64(oldest[island]) % Word64(entries));
        history[island * entries + entry] = {Real(squared_scales / scales), Real(crossovers / weight)};
        oldest[island] = (entry + 1) % entries;
    }
};

/// Resets the history of newly seeded islands. An item is an island.
template <class Real>
struct ResetMemory {
    static constexpr const char* header = __FILE__;

    UpdateMemory<Real> memory;
    const Byte* chosen;

    ROOKERY_FN void operator()(Index island) const {
        if (chosen[island] == 0) return;
        for (Index k = 0; k < memory.entries; ++k)
            memory.history[island * memory.entries + k] = ControlParameters<Real>::first();
        memory.oldest[island] = 0;
    }
};

}  // namespace rookery::de
