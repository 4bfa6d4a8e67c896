// Constraints that an objective gives one by one, in the same call as its value.
#pragma once

#include "kernels/objective/arguments.hpp"

namespace rookery {

/// One constraint at one point, as a result reports it.
struct ConstraintRecord {
    static constexpr int most_letters = 63;

    double value;
    double slack;  ///< It is negative if the constraint fails.
    bool is_equality;
    char name[most_letters + 1];
};

/// Where the first `capacity` constraints of a point are written. Either pointer may be null. An *excess* is
/// the amount by which a value is past its limit, so an inequality wants it below 0, and an equality near 0.
template <class Real>
struct ConstraintOutput {
    Index capacity = 0;
    Real* excesses = nullptr;
    ConstraintRecord* records = nullptr;

    /// Where there are several objectives, their values are written here, with the user's own signs.
    Index objective_count = 0;
    Real* objectives = nullptr;
};

/// Returns where a mover wants a member's constraints. Most movers want only the score.
template <class Mover>
ROOKERY_FN ConstraintOutput<typename Mover::Real> constraint_output(const Mover& mover, Index member) {
    if constexpr (requires { mover.constraints_of(member); }) return mover.constraints_of(member);
    return {};
}

template <class Number>
class BasicConstraints {
    using Real = PlainOf<Number>;

  public:
    /// An excess stays NaN if the objective returns before it has given that constraint.
    ROOKERY_FN explicit BasicConstraints(double tolerance, const ConstraintOutput<Real>& output = {})
        : tolerance_(Real(tolerance)), output_(output) {
        for (Index k = 0; output.excesses != nullptr && k < output.capacity; ++k)
            output.excesses[k] = Real(bits_as<float>(0x7fc00000U));
    }

    ROOKERY_FN void at_most(Number value, Number limit, const char* name = "") {
        add(value, value - limit, false, name);
    }
    ROOKERY_FN void at_least(Number value, Number limit, const char* name = "") {
        add(value, limit - value, false, name);
    }
    ROOKERY_FN void equal(Number value, Number target, const char* name = "") {
        add(value, value - target, true, name);
    }

    /// Returns the sum of the amounts by which they fail. It is NaN if any of them is.
    ROOKERY_FN Number violation() const { return violation_; }
    ROOKERY_FN Index count() const { return count_; }

  private:
    ROOKERY_FN void add(Number value, Number excess, bool is_equality, const char* name) {
        const Number failure = is_equality ? (excess < 0 ? -excess : excess) - tolerance_ : excess;
        if (!(failure <= 0)) violation_ += failure;
        const Index k = count_++;
        if constexpr (same_type<Number, Real>) {
            if (k >= output_.capacity) return;
            if (output_.excesses != nullptr) output_.excesses[k] = excess;
            if (output_.records == nullptr) return;
            ConstraintRecord& record = output_.records[k] = {value, 0 - failure, is_equality, {}};
            for (int i = 0; i < ConstraintRecord::most_letters && name[i] != 0; ++i) record.name[i] = name[i];
        }
    }

    Real tolerance_;
    ConstraintOutput<Real> output_;
    Number violation_ = 0;
    Index count_ = 0;
};

}  // namespace rookery
