#pragma once

struct Pair {
    real a;
    real b;

    ROOKERY_FN Pair plus(real factor, Pair other) const {
        return {a + factor * other.a, b + factor * other.b};
    }
};

// One classical Runge-Kutta step of dy/dt = slope(y).
template <class Slope>
ROOKERY_FN Pair rk4(Slope slope, Pair y, real h) {
    const Pair k1 = slope(y);
    const Pair k2 = slope(y.plus(h / 2, k1));
    const Pair k3 = slope(y.plus(h / 2, k2));
    const Pair k4 = slope(y.plus(h, k3));
    return y.plus(h / 6, k1.plus(2, k2).plus(2, k3).plus(1, k4));
}
