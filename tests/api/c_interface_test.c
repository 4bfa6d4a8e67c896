/* Tests rookery.h from plain C. */
#include <math.h>
#include <rookery/rookery.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

enum { most_values = 1 << 14 };

static const double lower[3] = {-5, -4, -3};
static const double upper[3] = {5, 5, 5};
static const char* const saved_file = "c_interface_test.h5";

static void check(int holds, const char* condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s does not hold\n", line, condition);
    exit(1);
}

static int says(const struct rookery_search* search, const char* words) {
    if (strstr(rookery_message(search), words) != NULL) return 1;
    fprintf(stderr, "the message is: %s\n", rookery_message(search));
    return 0;
}

/* It records the calls of bowl(), and tells it when to stop. */
struct tally {
    int64_t points;
    int64_t most_points;
    double least;
};

static struct tally tally_up_to(int64_t most_points) {
    const struct tally tally = {0, most_points, HUGE_VAL};
    return tally;
}

/* Its least value is 7, at (0, 1, 2). */
static int bowl(int64_t count, int64_t dimensions, const double* points, double* values, void* data) {
    struct tally* tally = data;
    if (tally != NULL && tally->points + count > tally->most_points) return 1;
    for (int64_t k = 0; k < count; ++k) {
        values[k] = 7;
        for (int64_t i = 0; i < dimensions; ++i) values[k] += pow(points[k * dimensions + i] - (double)i, 2);
        if (tally == NULL) continue;
        tally->least = fmin(tally->least, values[k]);
        ++tally->points;
    }
    return 0;
}

static struct rookery_search* create_with(const char* key, const char* value, int flags) {
    struct rookery_search* search = rookery_create(3, lower, upper, flags);
    CHECK(rookery_set(search, key, value) == ROOKERY_OK);
    return search;
}

/* Answers at most so many batches, and returns the status of the last ask. */
static int ask_and_tell(struct rookery_search* search, int batches, struct tally* tally) {
    static double values[most_values];
    const double* points;
    int64_t count;
    int status;
    while ((status = rookery_ask(search, &points, &count)) == ROOKERY_OK && count > 0 && batches-- > 0) {
        CHECK(count <= most_values && bowl(count, 3, points, values, tally) == 0);
        CHECK(rookery_tell(search, values, count) == ROOKERY_OK);
    }
    return status;
}

static int have_one_result(struct rookery_search* first, struct rookery_search* second) {
    const struct rookery_result* a = rookery_best(first);
    const struct rookery_result* b = rookery_best(second);
    for (int64_t i = 0; i < a->dimensions; ++i) {
        if (a->position[i] != b->position[i]) return 0;
    }
    return a->value == b->value && a->iterations == b->iterations && a->evaluations == b->evaluations;
}

static void test_the_defaults_find_the_minimum(void) {
    struct tally tally = tally_up_to(INT64_MAX);
    struct rookery_search* search = rookery_create(3, lower, upper, 0);
    CHECK(rookery_best(search)->position == NULL && isnan(rookery_best(search)->value));
    CHECK(rookery_minimize(search, bowl, &tally) == ROOKERY_OK);
    const struct rookery_result* best = rookery_best(search);
    CHECK(best->dimensions == 3 && best->value == tally.least && best->evaluations == tally.points);
    for (int i = 0; i < 3; ++i) CHECK(fabs(best->position[i] - i) < 1e-5);
    CHECK(strcmp(best->stop_reason, "settled") == 0 && *best->warnings == 0 && *rookery_message(search) == 0);
    rookery_destroy(search);
}

static void test_every_way_of_calling_takes_one_course(void) {
    struct rookery_search* called = create_with("stop.iterations", "30", 0);
    struct rookery_search* asked = create_with("stop.iterations", "30", 0);
    struct rookery_search* in_short = create_with("stop.iterations", "30", ROOKERY_SHORT_BATCHES);
    struct rookery_search* reseeded = create_with("stop.iterations", "30", 0);
    CHECK(rookery_set(reseeded, "seed", "2") == ROOKERY_OK);
    CHECK(ask_and_tell(asked, 5, NULL) == ROOKERY_OK); /* The others run while this one waits. */
    CHECK(rookery_minimize(called, bowl, NULL) == ROOKERY_OK);
    CHECK(rookery_minimize(reseeded, bowl, NULL) == ROOKERY_OK);
    CHECK(ask_and_tell(in_short, INT32_MAX, NULL) == ROOKERY_OK);
    CHECK(ask_and_tell(asked, INT32_MAX, NULL) == ROOKERY_OK);
    CHECK(have_one_result(called, asked) && have_one_result(called, in_short));
    CHECK(!have_one_result(called, reseeded));
    rookery_destroy(called);
    rookery_destroy(asked);
    rookery_destroy(in_short);
    rookery_destroy(reseeded);
}

static void test_a_stop_keeps_the_best_so_far(void) {
    struct tally tally = tally_up_to(200);
    struct rookery_search* search = create_with("algorithm.name", "de", 0);
    CHECK(rookery_minimize(search, bowl, &tally) == ROOKERY_INTERRUPTED && says(search, "stopped"));
    CHECK(tally.points > 0 && rookery_best(search)->value == tally.least);
    rookery_destroy(search);

    tally = tally_up_to(INT64_MAX);
    search = create_with("algorithm.name", "de", 0);
    CHECK(ask_and_tell(search, 4, &tally) == ROOKERY_OK);
    const struct rookery_result* best = rookery_best(search);
    CHECK(best->value == tally.least && best->evaluations == tally.points && best->iterations == 3);
    CHECK(strcmp(best->stop_reason, "running") == 0);
    rookery_stop(search);
    CHECK(ask_and_tell(search, INT32_MAX, NULL) == ROOKERY_INTERRUPTED);
    CHECK(rookery_best(search)->value == tally.least);
    rookery_destroy(search);

    search = create_with("algorithm.name", "de", 0);
    rookery_stop(search);
    CHECK(rookery_minimize(search, bowl, NULL) == ROOKERY_INTERRUPTED);
    CHECK(rookery_best(search)->position == NULL);
    rookery_destroy(search);
}

static struct rookery_search* create_saved(int flags) {
    struct rookery_search* search = create_with("stop.iterations", "30", flags);
    CHECK(rookery_set(search, "output.file", saved_file) == ROOKERY_OK);
    return search;
}

static void test_a_destroyed_search_is_saved_and_goes_on(void) {
    struct rookery_search* unbroken = create_with("stop.iterations", "30", 0);
    CHECK(rookery_minimize(unbroken, bowl, NULL) == ROOKERY_OK);
    struct tally tally = tally_up_to(INT64_MAX);
    struct rookery_search* search = create_saved(ROOKERY_OVERWRITE);
    CHECK(ask_and_tell(search, 10, &tally) == ROOKERY_OK);
    rookery_destroy(search);

    search = create_saved(0);
    CHECK(rookery_minimize(search, bowl, NULL) == ROOKERY_BAD_INPUT && says(search, "ROOKERY_OVERWRITE"));
    rookery_destroy(search);
    for (int start = 0; start < 2; ++start) { /* The second finds nothing left to do. */
        search = create_saved(ROOKERY_RESUME);
        CHECK(rookery_minimize(search, bowl, &tally) == ROOKERY_OK && have_one_result(search, unbroken));
        CHECK(tally.points == rookery_best(unbroken)->evaluations);
        rookery_destroy(search);
    }
    rookery_destroy(unbroken);
    CHECK(remove(saved_file) == 0);
}

static void test_a_resumed_search_begins_with_its_saved_best(void) {
    struct rookery_search* saved = create_saved(ROOKERY_OVERWRITE);
    CHECK(rookery_minimize(saved, bowl, NULL) == ROOKERY_OK);
    struct rookery_search* search = create_with("stop.iterations", "60", ROOKERY_RESUME);
    CHECK(rookery_set(search, "output.file", saved_file) == ROOKERY_OK);
    const double* points = NULL;
    int64_t count = 0;
    CHECK(rookery_ask(search, &points, &count) == ROOKERY_OK && count > 0);
    const struct rookery_result* before = rookery_best(saved);
    const struct rookery_result* now = rookery_best(search);
    CHECK(now->value == before->value && now->position[2] == before->position[2]);
    CHECK(now->iterations == 30 && now->evaluations == before->evaluations);
    rookery_destroy(search);
    rookery_destroy(saved);
    CHECK(remove(saved_file) == 0);
}

/* The least x + y + z within a ball of radius sqrt(3), and with z = 0, is -sqrt(6). */
static int on_a_disc(int64_t count, int64_t dimensions, const double* x, double* values, void* data) {
    const double* squared_radius = data;
    for (int64_t k = 0; k < count; ++k, x += dimensions, values += 3) {
        values[0] = x[0] + x[1] + x[2];
        values[1] = x[0] * x[0] + x[1] * x[1] + x[2] * x[2] - *squared_radius;
        values[2] = x[2];
    }
    return 0;
}

static void test_constraints_follow_each_value(void) {
    double squared_radii[2] = {3, -1};
    for (int k = 0; k < 2; ++k) {
        struct rookery_search* search = create_with("stop.evaluations", "3000", 0);
        rookery_set(search, "problem.inequalities", "1");
        rookery_set(search, "problem.equalities", "1");
        const int status = rookery_minimize(search, on_a_disc, &squared_radii[k]);
        const struct rookery_result* best = rookery_best(search);
        CHECK(best->values_per_point == 3);
        if (k == 0) CHECK(status == ROOKERY_OK && fabs(best->value + sqrt(6)) < 1e-4 && best->violation == 0);
        if (k == 1) CHECK(status == ROOKERY_NO_FEASIBLE_POINT && says(search, "constraints"));
        if (k == 1) CHECK(best->violation >= 1);
        rookery_destroy(search);
    }
}

static int silent(int64_t count, int64_t dimensions, const double* points, double* values, void* data) {
    (void)count, (void)dimensions, (void)points, (void)values, (void)data;
    return 0;
}

static void test_values_that_are_not_written_count_as_nan(void) {
    struct rookery_search* search = create_with("stop.iterations", "5", 0);
    CHECK(rookery_minimize(search, silent, NULL) == ROOKERY_NO_FEASIBLE_POINT && says(search, "finite"));
    CHECK(rookery_best(search)->position == NULL);
    rookery_destroy(search);
}

static void test_keys_take_numbers(void) {
    const double starts[2][3] = {{4, 4, 4}, {0, 1, 2}};
    const double none = 0;
    struct rookery_search* search = create_with("islands.mix.de", "2", 0);
    CHECK(rookery_set_numbers(search, "problem.start", starts[0], 2, 3) == ROOKERY_OK);
    CHECK(rookery_set_numbers(search, "stop.iterations", &none, 1, 1) == ROOKERY_OK);
    CHECK(rookery_minimize(search, bowl, NULL) == ROOKERY_OK);
    CHECK(rookery_best(search)->value == 7 && rookery_best(search)->iterations == 0);
    rookery_destroy(search);

    const double tops[3] = {5, 5, 1.5};
    const double third = 2;
    search = create_with("stop.iterations", "200", 0);
    CHECK(rookery_set_numbers(search, "problem.upper", tops, 1, 3) == ROOKERY_OK);
    CHECK(rookery_set_numbers(search, "problem.integers", &third, 1, 1) == ROOKERY_OK);
    CHECK(rookery_minimize(search, bowl, NULL) == ROOKERY_OK && rookery_best(search)->position[2] == 1);
    CHECK(strstr(rookery_best(search)->warnings, "x[2] ended on a bound") != NULL);
    rookery_destroy(search);
}

static struct rookery_search* create_fit(const char* key, const char* value) {
    const double table[3][2] = {{1, 3}, {2, 6}, {4, 12}};
    struct rookery_search* search = rookery_create(0, NULL, NULL, 0);
    rookery_set(search, "problem.formula", "y = slope * t");
    rookery_set(search, "compute.backend", "cpu");
    rookery_set_numbers(search, "problem.data", table[0], 3, 2);
    rookery_set(search, key, value);
    return search;
}

static void test_the_keys_may_name_the_objective(void) {
    const double shift[2] = {1.5, -2};
    struct rookery_search* search = rookery_create(2, NULL, NULL, 0);
    rookery_set(search, "problem.name", "sphere");
    rookery_set(search, "compute.backend", "cpu");
    rookery_set_numbers(search, "problem.shift", shift, 1, 2);
    CHECK(rookery_minimize(search, NULL, NULL) == ROOKERY_OK);
    for (int i = 0; i < 2; ++i) CHECK(fabs(rookery_best(search)->position[i] - shift[i]) < 1e-6);
    rookery_destroy(search);

    search = create_fit("problem.header", "t y");
    CHECK(rookery_minimize(search, NULL, NULL) == ROOKERY_OK);
    CHECK(rookery_best(search)->dimensions == 1 && fabs(rookery_best(search)->position[0] - 3) < 1e-9);
    rookery_destroy(search);
}

/* Destroys the search, and returns whether it was refused with these words. */
static int is_refused(struct rookery_search* search, const char* words) {
    const int holds = ask_and_tell(search, 0, NULL) == ROOKERY_BAD_INPUT && says(search, words) &&
                      strcmp(rookery_best(search)->stop_reason, "error") == 0;
    rookery_destroy(search);
    return holds;
}

static void test_bad_input_is_named(void) {
    const double endless[3] = {1, HUGE_VAL, 1};
    CHECK(is_refused(create_with("stop.second", "1", 0), "stop.seconds"));
    CHECK(is_refused(create_with("algorithm.name", "pzo", 0), "the nearest is pso"));
    CHECK(is_refused(create_with("problem.name", "sphere", 0), "one objective"));
    CHECK(is_refused(create_with("seed", "1", 8), "flags = 8"));
    CHECK(is_refused(create_fit("problem.header", "t y z"), "has 3 names"));
    CHECK(is_refused(create_fit("problem.lines", "2.."), "is for a file"));
    CHECK(is_refused(rookery_create(3, upper, lower, 0), "is above problem.upper"));
    CHECK(is_refused(rookery_create(3, lower, endless, 0), "finite"));
    CHECK(is_refused(rookery_create(3, NULL, upper, 0), "problem.lower is not set"));
    CHECK(is_refused(rookery_create(-1, lower, upper, 0), "problem.dimensions = -1"));
}

static void test_a_wrong_call_leaves_the_search_sound(void) {
    static const double values[most_values];
    const double* points;
    int64_t count;
    struct rookery_search* search = create_with("stop.iterations", "3", 0);
    CHECK(rookery_set(search, "seed", NULL) == ROOKERY_BAD_INPUT && says(search, "`value` is NULL"));
    CHECK(rookery_set(search, "seed=1", "") == ROOKERY_BAD_INPUT && says(search, "is no key"));
    CHECK(rookery_set_numbers(search, "problem.lower", values, 2, 2) == ROOKERY_BAD_INPUT);
    CHECK(rookery_set_numbers(search, "problem.start", values, INT64_MAX, 3) == ROOKERY_BAD_INPUT);
    CHECK(rookery_tell(search, values, 1) == ROOKERY_BAD_INPUT && says(search, "no points"));
    CHECK(rookery_ask(search, NULL, &count) == ROOKERY_BAD_INPUT && count == 0);
    CHECK(rookery_ask(search, &points, &count) == ROOKERY_OK && *rookery_message(search) == 0);
    CHECK(rookery_tell(search, values, count + 1) == ROOKERY_BAD_INPUT && says(search, "length"));
    CHECK(rookery_set(search, "seed", "2") == ROOKERY_BAD_INPUT && says(search, "already started"));
    CHECK(rookery_minimize(search, bowl, NULL) == ROOKERY_BAD_INPUT);
    CHECK(ask_and_tell(search, INT32_MAX, NULL) == ROOKERY_OK && rookery_best(search)->iterations == 3);
    CHECK(rookery_tell(search, values, count) == ROOKERY_BAD_INPUT);
    rookery_destroy(search);

    CHECK(rookery_minimize(NULL, bowl, NULL) == ROOKERY_BAD_INPUT && says(NULL, "NULL"));
    rookery_stop(NULL);
    rookery_destroy(NULL);
}

int main(void) {
    test_the_defaults_find_the_minimum();
    test_every_way_of_calling_takes_one_course();
    test_a_stop_keeps_the_best_so_far();
    test_a_destroyed_search_is_saved_and_goes_on();
    test_a_resumed_search_begins_with_its_saved_best();
    test_constraints_follow_each_value();
    test_values_that_are_not_written_count_as_nan();
    test_keys_take_numbers();
    test_the_keys_may_name_the_objective();
    test_bad_input_is_named();
    test_a_wrong_call_leaves_the_search_sound();
    return 0;
}
