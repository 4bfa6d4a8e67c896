// The success history: which scale factors and crossover rates have paid lately.
#pragma once

#include "kernels/core/math.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/score.hpp"

namespace rookery::de {

/// Members whose trials the history learns from. They are as good a sample as any, since all are alike.
inline constexpr Index most_learners = 64;

template <class Real>
struct Setting {
    Real scale;      ///< F
    Real crossover;  ///< CR

    static constexpr Setting first() { return {Real(0.5), Real(0.5)}; }

    /// F is Cauchy and CR nearly normal (a sum of four uniform bytes), each with a spread of 0.1.
    ROOKERY_FN Setting drawn_near(Word32 for_scale, Word32 for_crossover) const {
        const auto cauchy = [&](Word32 half) {
            const Real turn = (Real(half) + Real(0.5)) * Real(0x1p-16) - Real(0.5);
            return math::fma(Real(0.1), math::sinpi(turn) / math::sinpi(Real(0.5) - math::fabs(turn)), scale);
        };
        Real f = cauchy(for_scale & 0xffffU);
        if (f <= 0) f = cauchy(for_scale >> 16);
        const Word32 pairs = (for_crossover & 0x00ff00ffU) + (for_crossover >> 8 & 0x00ff00ffU);
        const Real bell = Real((pairs & 0xffffU) + (pairs >> 16)) - 510;  // Its standard deviation is 147.8.
        return {f <= 0 ? scale : math::at_most(f, Real(1)),
                math::clamp(math::fma(bell, Real(0.1 / 147.8), crossover), Real(0), Real(1))};
    }
};

/// What one trial teaches.
template <class Real>
struct Lesson {
    Setting<Real> setting;
    Real gain;

    /// The fall in violation if there is one, else in value. A first finite score tells nothing of its
    /// setting.
    static ROOKERY_FN Real gain_of(Score<Real> parent, Score<Real> trial) {
        if (!better(trial, parent)) return 0;
        const Real gain = trial.violation < parent.violation ? parent.violation - trial.violation
                                                             : parent.value - trial.value;
        return math::is_finite(gain) ? gain : 0;
    }
};

/// Writes the means of an island's successful settings, weighted by their gains, over its oldest entry.
/// An item is an island.
template <class Real>
struct Learn {
    static constexpr const char* header = __FILE__;

    const Lesson<Real>* lessons;
    Index learners;
    Setting<Real>* history;
    Index entries;
    Index* oldest;

    ROOKERY_FN void operator()(Index island) const {
        // Doubles, since a gain may be near either end of a float's range.
        double weight = 0;
        double scales = 0;
        double squared_scales = 0;
        double crossovers = 0;
        for (Index k = 0; k < learners; ++k) {
            const Lesson<Real> lesson = lessons[island * learners + k];
            const double gain = lesson.gain;
            const double scale = lesson.setting.scale;
            weight += gain;
            scales = math::fma(gain, scale, scales);
            squared_scales = math::fma(gain * scale, scale, squared_scales);
            crossovers = math::fma(gain, double{lesson.setting.crossover}, crossovers);
        }
        if (!(squared_scales > 0) || !math::is_finite(weight)) return;
        const Index entry = Index(Word64(oldest[island]) % Word64(entries));  // It may come from a file.
        history[island * entries + entry] = {Real(squared_scales / scales), Real(crossovers / weight)};
        oldest[island] = (entry + 1) % entries;
    }
};

/// Clears the history of freshly seeded islands. An item is an island.
template <class Real>
struct Forget {
    static constexpr const char* header = __FILE__;

    Learn<Real> learn;
    const Byte* chosen;

    ROOKERY_FN void operator()(Index island) const {
        if (chosen[island] == 0) return;
        for (Index k = 0; k < learn.entries; ++k)
            learn.history[island * learn.entries + k] = Setting<Real>::first();
        learn.oldest[island] = 0;
    }
};

}  // namespace rookery::de
