// The RMS error of a simulation of two cascaded tanks, of which the upper can overflow into the lower.
ROOKERY_FN real objective(Vector x, Table data) {
    constexpr real brim = 10;
    real upper = x[4];
    real lower = x[5];
    real squares = 0;
    for (Index row = 0; row < data.rows(); ++row) {
        const real pump = data(row, Index(pump_column));
        squares += square(lower - data(row, Index(level_column)));
        const real flow = x[0] * sqrt(upper);
        upper += step * (x[2] * pump - flow);
        const real overflow = upper > brim ? x[3] * pump : 0;
        lower = clamp(lower + step * (flow - x[1] * sqrt(lower) + overflow), 0, brim);
        upper = clamp(upper, 0, brim);
    }
    return sqrt(squares / real(data.rows()));
}
