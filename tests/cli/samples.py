"""Settings and sources that the tests of several subjects share."""

from harness import ON_ONE_CORE

LARGE = f"problem.name=sphere problem.dimensions=9001 islands.count=5 algorithm.population=13 {ON_ONE_CORE}"

FIRST_COORDINATE = """#include <rookery/host_objective.h>
int rookery_score(const struct rookery_batch* b) {
    for (int64_t k = 0; k < b->count; ++k) b->values[k] = b->points[k * b->dimensions];
    return 0;
}"""


AS_IF_ON_NFS = """#include <linux/magic.h>
#include <sys/vfs.h>
int fstatfs(int descriptor, struct statfs* system) {
    *system = (struct statfs){.f_type = NFS_SUPER_MAGIC};
    return 0;
}"""

USUAL_CODE = """
#include <array>
#include <cfloat>
#include <limits>

static real sum_of(const real* x, int count) {
    real sum = 0;
    for (int i = 0; i < count; ++i) sum += x[i];
    return sum;
}

ROOKERY_FN real objective(Vector x, Table) {
    const std::array<real, 2> weights = {1, 2};
    real lowest = std::numeric_limits<real>::infinity();
    for (const real weight : weights) lowest = min(lowest, weight);
    const bool agree = DBL_MAX == std::numeric_limits<double>::max() &&
                       std::numeric_limits<int>::min() == -2147483648;
    return lowest * sum_of(x.data(), int(x.size())) + expf(0) + powf(2, 3) + FLT_EPSILON * agree;
}
"""
