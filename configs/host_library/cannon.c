/* How far a ball flies through the air, by its launch angle and speed. The speed that it lands with is limited. */
#include <math.h>
#include <rookery/host_objective.h>

static void fly(double angle, double speed, double* range, double* excess) {
    const double step = 1e-3;
    double x = 0;
    double y = 0;
    double vx = speed * cos(angle);
    double vy = speed * sin(angle);
    while (y + step * vy >= 0) {
        const double drag = 0.01 * hypot(vx, vy);
        x += step * vx;
        y += step * vy;
        vx -= step * drag * vx;
        vy -= step * (drag * vy + 9.81);
    }
    *range = x - vx * y / vy;
    *excess = fmax(0, hypot(vx, vy) - 22);
}

int rookery_score(const struct rookery_batch* batch) {
    for (int64_t k = 0; k < batch->count; ++k) {
        const double* point = batch->points + k * batch->dimensions;
        fly(point[0], point[1], &batch->values[k], &batch->violations[k]);
    }
    return 0;
}
