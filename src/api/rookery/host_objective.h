/* The C interface of a shared library that problem.library names. Build one with: cc -shared -fPIC */
#ifndef ROOKERY_HOST_OBJECTIVE_H
#define ROOKERY_HOST_OBJECTIVE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later versions may add fields at the end. */
struct rookery_batch {
    int64_t count;
    int64_t dimensions;
    const double* points; /* count x dimensions, point after point, in natural units */
    double* values;       /* count, to be written; NaN for a point that cannot be scored */
    double* violations;   /* count, which start as 0: by how much a point's constraints fail */
    int64_t table_rows;   /* problem.data, row after row; 0 rows without it */
    int64_t table_columns;
    const double* table;
    int64_t inequalities; /* problem.inequalities and problem.equalities; both may be 0 */
    int64_t equalities;
    /* count x (inequalities + equalities), to be written: each g <= 0, then each h = 0 */
    double* constraints;
    int64_t objective_count; /* how many problem.objectives names; 0 without it */
    double* objectives;      /* count x objective_count, to be written in place of values */
};

/* The library defines this. Any return but 0 is a failure: each point is then tried alone, and one that
 * fails again scores NaN.
 * Several threads call it at once; set compute.threads=1 if that is not safe. */
int rookery_score(const struct rookery_batch* batch);

#ifdef __cplusplus
}
#endif

#endif
