// The test functions with several objectives: ZDT (Zitzler, Deb and Thiele 2000), DTLZ (Deb, Thiele, Laumanns
// and Zitzler 2005) and WFG4 (Huband and others 2006). In each, the first coordinates give a place on the
// front, and the rest a distance from it.
#pragma once

#include "kernels/core/logarithm.hpp"
#include "kernels/objective/arguments.hpp"

namespace rookery::tradeoffs {

enum class Function { zdt1, zdt2, zdt3, zdt4, zdt6, dtlz1, dtlz2, dtlz3, dtlz4, dtlz5, dtlz6, dtlz7, wfg4 };

/// Returns how many coordinates give the place on the front.
constexpr Index position_coordinates(Function function, Index objectives) {
    return function == Function::wfg4 ? greatest<Index>(2 * (objectives - 1), 4) : objectives - 1;
}

template <class Real>
class Formula {
  public:
    ROOKERY_FN Formula(Function function, const BasicVector<Real>& x, BasicValues<Real>& f)
        : function_(function), x_(x), f_(f), last_(f.size() - 1) {}

    ROOKERY_FN void write() const {
        if (function_ <= Function::zdt6) return zdt();
        if (function_ == Function::dtlz1) return dtlz1();
        if (function_ == Function::dtlz7) return dtlz7();
        function_ == Function::wfg4 ? wfg4() : spherical_dtlz();
    }

  private:
    template <class Term>
    ROOKERY_FN Real sum(Index first, Index end, Term term) const {
        Real total = 0;
        for (Index i = first; i < end; ++i) total += term(x_[i], i);
        return total;
    }

    template <class Term>
    ROOKERY_FN Real distance_sum(Term term) const {
        return sum(last_, x_.size(), [&](Real x, Index) { return term(x); });
    }

    ROOKERY_FN Real distance_mean() const {
        return distance_sum([](Real x) { return x; }) / Real(x_.size() - last_);
    }

    /// Objective last - i is the scale, times along(j) for each j < i, times across(i) unless i is the last.
    template <class Along, class Across>
    ROOKERY_FN void write_products(Real scale, Along along, Across across) const {
        for (Index i = 0; i < last_; ++i) {
            f_[last_ - i] = scale * across(i);
            scale *= along(i);
        }
        f_[0] = scale;
    }

    ROOKERY_FN Real zdt_distance() const {
        if (function_ == Function::zdt4)
            return distance_sum([](Real x) { return x * x + 10 * (1 - math::cospi(4 * x)); });
        return 9 * (function_ == Function::zdt6 ? math::sqrt(math::sqrt(distance_mean())) : distance_mean());
    }

    ROOKERY_FN void zdt() const {
        Real first = x_[0];
        if (function_ == Function::zdt6) {
            const Real sine = math::sinpi(6 * first);
            first = 1 - math::exp(-4 * first) * math::square(sine * sine * sine);
        }
        const Real g = 1 + zdt_distance();
        const Real ratio = first / g;
        const bool is_concave = function_ == Function::zdt2 || function_ == Function::zdt6;
        const Real ripple = function_ == Function::zdt3 ? ratio * math::sinpi(10 * first) : 0;
        f_[0] = first;
        f_[1] = g * (1 - (is_concave ? ratio * ratio : math::sqrt(ratio)) - ripple);
    }

    ROOKERY_FN Real dtlz_distance() const {
        if (function_ == Function::dtlz1 || function_ == Function::dtlz3) {
            return 100 * distance_sum([](Real x) {
                       return math::square(x - Real(0.5)) + (1 - math::cospi(20 * (x - Real(0.5))));
                   });
        }
        if (function_ == Function::dtlz6)
            return distance_sum(
                [](Real x) { return x == 0 ? 0 : math::exp(Real(0.1) * math::clamped_log(x)); });
        return distance_sum([](Real x) { return math::square(x - Real(0.5)); });
    }

    ROOKERY_FN void dtlz1() const {
        write_products((1 + dtlz_distance()) / 2, [&](Index i) { return x_[i]; },
                       [&](Index i) { return 1 - x_[i]; });
    }

    static ROOKERY_FN Real hundredth_power(Real x) {
        const auto fifth = [](Real y) { return y * math::square(y * y); };
        return fifth(fifth(math::square(x * x)));
    }

    ROOKERY_FN void spherical_dtlz() const {
        const Real g = dtlz_distance();
        const bool is_curve = function_ == Function::dtlz5 || function_ == Function::dtlz6;
        const auto half_turns = [&](Index i) {
            if (function_ == Function::dtlz4) return hundredth_power(x_[i]) / 2;
            return (is_curve && i > 0 ? (1 + 2 * g * x_[i]) / (2 + 2 * g) : x_[i]) / 2;
        };
        write_products(
            1 + g, [&](Index i) { return math::cospi(half_turns(i)); },
            [&](Index i) { return math::sinpi(half_turns(i)); });
    }

    ROOKERY_FN void dtlz7() const {
        for (Index i = 0; i < last_; ++i) f_[i] = x_[i];
        f_[last_] = (2 + 9 * distance_mean()) * Real(last_ + 1) -
                    sum(0, last_, [](Real x, Index) { return x * (1 + math::sinpi(3 * x)); });
    }

    /// Returns the mean of some coordinates after WFG's multi-modal shift, with A = 30, B = 10 and C = 0.35.
    ROOKERY_FN Real wfg_mean(Index first, Index end) const {
        const auto shifted = [](Real x, Index i) {
            const Real offset = x / Real(2 * i + 2) - Real(0.35);
            const Real t = math::fabs(offset) / (offset > 0 ? Real(-1.3) : Real(0.7));
            return (1 + math::cospi(122 * (Real(0.5) - t)) + 40 * t * t) / 12;
        };
        return sum(first, end, shifted) / Real(end - first);
    }

    ROOKERY_FN void wfg4() const {
        const Index group = position_coordinates(function_, last_ + 1) / last_;
        const auto half_turns = [&](Index i) { return wfg_mean(i * group, (i + 1) * group) / 2; };
        write_products(
            1, [&](Index i) { return math::sinpi(half_turns(i)); },
            [&](Index i) { return math::cospi(half_turns(i)); });
        const Real distance = wfg_mean(last_ * group, x_.size());
        for (Index k = 0; k <= last_; ++k) f_[k] = distance + Real(2 * k + 2) * f_[k];
    }

    Function function_;
    const BasicVector<Real>& x_;
    BasicValues<Real>& f_;
    Index last_;  ///< The index of the last objective.
};

}  // namespace rookery::tradeoffs
