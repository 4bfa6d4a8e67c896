"""Large black boxes, whose structure is learned. The back end is the GPU where there is one."""

import json
from pathlib import Path

import h5py
import pytest
from harness import c_library, differences, evaluate, rookery, shown, solve

# Coordinate i is in group i % groups if i < coupled. A group is a sum of squared running sums, whose weight
# is spread^group, and the other coordinates are squares by themselves. The minimum is 0, at sin(i).
FORMULA = """
    double total = 0, weight = 1;
    for (int group = 0; group < groups; ++group, weight *= spread) {
        double sum = 0;
        for (int i = group; i < coupled; i += groups) {
            sum += x[i] - sin((double)i);
            total += weight * sum * sum;
        }
    }
    for (int i = coupled; i < size; ++i) total += (x[i] - sin((double)i)) * (x[i] - sin((double)i));
"""

LIBRARY = f"""#include <math.h>
#include <rookery/host_objective.h>
int rookery_score(const struct rookery_batch* batch) {{
    const int size = 320, coupled = 300, groups = 30;
    const double spread = 0.5;
    for (int k = 0; k < batch->count; ++k) {{
        const double* x = batch->points + k * size;
        {FORMULA}
        batch->values[k] = total;
    }}
    return 0;
}}"""


def grouped(dimensions, coupled, groups, spread=1):
    Path("grouped.cpp").write_text(
        "ROOKERY_FN real objective(Vector x, Table) {\n"
        f"const int size = {dimensions}, coupled = {coupled}, groups = {groups};"
        f"const double spread = {spread};"
        f"{FORMULA} return total; }}"
    )
    return (
        f"problem.source=grouped.cpp problem.dimensions={dimensions} problem.lower=-5 problem.upper=5 "
        "problem.derivatives=differences"
    )


def test_groups_are_found_reported_and_solved():
    problem = grouped(60, 40, 4)
    result = solve(
        problem, "algorithm.name=decomposition stop.target=1e-12 stop.evaluations=1e5 output.file=a.h5"
    )
    assert result["stop_reason"] == "target"
    assert evaluate(result["best_position"], problem) == result["best_value"]
    assert result["structure"] == "4 groups of 10, 20 lone coordinates"
    assert shown("a.h5")["structure"] == result["structure"]
    assert result["structure"] in rookery("show a.h5").stdout
    with h5py.File("a.h5") as run:
        assert list(run["state/link/leader"][0]) == [i % 4 for i in range(40)] + list(range(40, 60))


def test_a_group_that_rounding_hides_is_found_once_the_value_has_fallen():
    words = (grouped(24, 24, 3, spread=1e-12), "algorithm.name=decomposition")
    assert solve(*words, "stop.iterations=15")["structure"] == "2 groups of 8, 8 lone coordinates"
    late = solve(*words, "stop.target=1e-27 stop.evaluations=2e5")
    assert (late["structure"], late["stop_reason"]) == ("3 groups of 8", "target")


def test_most_evaluations_go_to_the_group_that_weighs_most():
    solve(grouped(30, 30, 3, spread=1e-4), "algorithm.name=decomposition stop.iterations=40 output.file=a.h5")
    with h5py.File("a.h5") as run:
        heavy, middle, light = run["state/group/run/age"][0][:3]
    assert heavy > 5 * max(middle, light)


def test_restarts_get_a_rugged_group_out_of_its_first_minimum():
    Path("rugged.cpp").write_text(
        """ROOKERY_FN real objective(Vector x, Table) {
            real total = 0;
            for (Index i = 0; i < x.size(); i += 2) {
                const real u = x[i] + 0.6 * x[i + 1] - 1, v = x[i + 1] - 0.3 * x[i] + 2;
                total += u * u + v * v + 20 * (square(sinpi(u)) + square(sinpi(v)));
            }
            return total;
        }"""
    )
    problem = "problem.source=rugged.cpp problem.dimensions=40 problem.lower=-5 problem.upper=5"
    result = solve(problem, "algorithm.name=decomposition stop.target=1e-9 stop.evaluations=1e6")
    assert (result["structure"], result["stop_reason"]) == ("20 groups of 2", "target")


@pytest.mark.parametrize("precision", ["double", "single"])
def test_a_run_resumes_on_any_ranks_while_it_probes_and_while_it_searches(precision):
    words = (
        grouped(33, 21, 3, spread=1e-3),
        f"algorithm.name=decomposition algorithm.batch=16 islands.count=2 compute.precision={precision}",
    )
    solve(*words, "stop.iterations=400 output.file=a.h5")
    solve(*words, "stop.iterations=2 output.file=b.h5")
    for stop, ranks in ((6, None), (9, 2), (57, None), (203, 2), (400, None)):
        rookery(f"resume b.h5 stop.iterations={stop}", ranks=ranks)
    assert differences("a.h5", "b.h5") == []


@pytest.mark.parametrize(
    ("keys", "ranks", "grid"),
    [
        ("islands.count=1", 3, "points dealt over all"),
        ("islands.count=2 islands.topology=leader", 4, "2 groups, each with its points dealt over 2 ranks"),
        ("islands.count=2 islands.topology=ring islands.lag=1", 4, "dealt over 2 ranks"),
    ],
)
def test_ranks_share_the_probes_and_samples_of_an_island(keys, ranks, grid):
    words = (grouped(33, 21, 3), "algorithm.name=decomposition algorithm.batch=50 islands.interval=5", keys)
    alone = solve(*words, "stop.iterations=40 output.file=a.h5")
    assert grid in rookery("run", *words, "stop.iterations=3 output.file=b.h5", ranks=ranks).stderr
    rookery("resume b.h5 stop.iterations=21")
    shared = json.loads(rookery("resume b.h5 stop.iterations=40 --json", ranks=ranks).stdout)
    assert differences("a.h5", "b.h5") == []
    assert (shared["structure"], shared["best_position"]) == (alone["structure"], alone["best_position"])


def test_a_plan_counts_the_replicas_and_does_not_advise_more_for_want_of_memory():
    words = "run problem.name=rosenbrock problem.dimensions=400 algorithm.name=decomposition islands.count=2"
    done = rookery(words, "compute.memory=1000000 --dry-run --ranks 64 --json")
    plan = json.loads(done.stdout)
    assert (plan["groups"], plan["slices"], plan["replicas"]) == (2, 1, 32)
    assert "or set compute.precision=single" in done.stdout + done.stderr
    assert "more ranks" not in done.stdout + done.stderr


def test_each_iteration_of_a_shared_island_gathers_its_scores_once():
    words = (grouped(33, 21, 3), "algorithm.name=decomposition algorithm.batch=50")
    early, late = (solve(*words, f"stop.iterations={n}", ranks=3)["traffic"] for n in (2, 12))
    assert late["collectives"] - early["collectives"] == 10
    assert late["bytes"] - early["bytes"] == 10 * 3 * 8 * 17


def test_a_shared_point_is_scored_on_one_rank_alone():
    Path("loud.cpp").write_text(
        "#include <cstdio>\n"
        'ROOKERY_FN real objective(Vector x, Table) { printf("!\\n"); return square(x[0] + x[1]) + x[2]; }'
    )
    problem = "problem.source=loud.cpp problem.dimensions=12 problem.lower=-1 problem.upper=1"
    words = ("run", problem, "algorithm.name=decomposition compute.backend=cpu output.file=none")

    def calls_after_the_start(ranks):
        early, late = (rookery(*words, f"stop.iterations={n}", ranks=ranks).stdout for n in (1, 30))
        return late.count("!") - early.count("!")

    assert calls_after_the_start(3) == calls_after_the_start(None) > 100


def test_the_budget_is_kept_and_nearly_spent():
    result = solve(grouped(60, 40, 4), "algorithm.name=decomposition stop.evaluations=5000")
    assert 5000 - 100 < result["evaluations"] <= 5000


def test_a_large_group_gets_a_limited_memory():
    start = "problem.name=schwefel12 problem.dimensions=310 algorithm.name=decomposition"
    early, late = (solve(start, f"stop.evaluations={budget}") for budget in (4000, 30000))
    assert late["structure"] == "all 310 coordinates hang together"
    assert late["best_value"] < early["best_value"] / 3
    left = solve(start, "algorithm.needs_groups=true stop.evaluations=30000")
    assert (left["stop_reason"], left["structure"]) == ("converged", late["structure"])


def test_auto_learns_the_structure_of_a_large_objective():
    words = (grouped(320, 300, 30, spread=0.5), "algorithm.name=auto")
    result = solve(*words, "stop.evaluations=40000 output.file=a.h5")
    assert result["structure"] == "30 groups of 10, 20 lone coordinates"
    assert (
        solve(*words, "stop.evaluations=40000 output.file=b.h5", ranks=3)["structure"] == result["structure"]
    )
    assert differences("a.h5", "b.h5") == []
    assert solve(grouped(300, 300, 30), *words[1:], "stop.iterations=30")["structure"] is None


def test_a_library_is_probed_too():
    Path("grouped.c").write_text(LIBRARY)
    box = "problem.dimensions=320 problem.lower=-5 problem.upper=5"
    result = solve(c_library("grouped.c"), box, "algorithm.name=auto stop.evaluations=30000")
    assert result["structure"] == "30 groups of 10, 20 lone coordinates"
