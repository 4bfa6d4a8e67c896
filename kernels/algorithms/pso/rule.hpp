// The rule that moves one coordinate of one particle.
#pragma once

#include "kernels/backend/mover.hpp"

namespace rookery::pso {

enum class Boundary { clamp, reflect, random, fly };
inline constexpr int boundary_count = 4;

template <class Real>
struct Motion {
    Real position;
    Real velocity;
};

/// The velocity becomes v = w v + a r1 (p - x) + b r2 (g - x). Constriction is the case w = chi, a = chi c1,
/// b = chi c2.
template <class Real>
struct Rule {
    Real first_inertia;
    Real last_inertia;
    Index falling_iterations;  ///< If it is 0, the inertia stays constant.
    Real cognitive_weight;
    Real social_weight;
    bool limited;
    Real limit;  ///< The top speed, as a fraction of the coordinate's range.
    Boundary boundary;

    /// Iterations count from 1.
    ROOKERY_FN Real inertia(Index iteration) const {
        if (falling_iterations == 0) return first_inertia;
        if (iteration > falling_iterations) return last_inertia;
        return math::fma(last_inertia - first_inertia, Real(iteration - 1) / Real(falling_iterations),
                         first_inertia);
    }

    ROOKERY_FN Motion<Real> move(Motion<Real> from, Real own_best, Real guide, Real inertia,
                                 const Coordinate<Real>& at) const {
        const Real x = from.position;
        Real v = math::fma(at.draw.first(cognitive_weight), own_best - x, inertia * from.velocity);
        v = math::fma(at.draw.second(social_weight), guide - x, v);
        if (limited) {
            const Real fastest = limit * (at.upper - at.lower);
            v = math::clamp(v, -fastest, fastest);
        }
        return confine({x + v, v}, at);
    }

    ROOKERY_FN Motion<Real> confine(Motion<Real> to, const Coordinate<Real>& at) const {
        if (boundary == Boundary::fly) return to;
        const Real nearest = math::clamp(to.position, at.lower, at.upper);
        const bool inside = nearest == to.position;
        if (boundary == Boundary::reflect) {
            return {math::clamp(nearest + (nearest - to.position), at.lower, at.upper),
                    inside ? to.velocity : -to.velocity};
        }
        const Real confined =
            boundary == Boundary::random && !inside ? between(at.lower, at.upper, at.spare) : nearest;
        return {confined, inside ? to.velocity : Real(0)};
    }
};

}  // namespace rookery::pso
