// Least squares for the Lotka-Volterra equations. The table's columns are time, prey and predators.
#include "rk4.hpp"

ROOKERY_FN real objective(Vector x, Table data) {
    const auto slope = [&](Pair y) { return Pair{y.a * (x[0] - x[1] * y.b), y.b * (x[2] * y.a - x[3])}; };
    Pair y{x[4], x[5]};
    real squares = 0;
    for (Index row = 0; row < data.rows(); ++row) {
        for (int k = 0; row > 0 && k < substeps; ++k)
            y = rk4(slope, y, (data(row, 0) - data(row - 1, 0)) / substeps);
        squares += square(y.a - data(row, 1)) + square(y.b - data(row, 2));
    }
    return squares;
}
