"""Ranks that share out the coordinates. The back end is the GPU where there is one."""

import json
from pathlib import Path

import h5py
import pytest
from harness import algorithms, differences, refusal, rookery, solve

LONG = "problem.dimensions=100003 problem.shift=random algorithm.population=5 islands.interval=2"
LONG += " stop.iterations=5"


def grid_of(*words, ranks):
    plan = json.loads(rookery("run --dry-run --json", *words, f"--ranks {ranks}").stdout)
    return plan["groups"], plan["slices"], plan["memory_bytes"]


@pytest.mark.parametrize("function", ["rastrigin", "rosenbrock", "griewank", "schwefel221"])
def test_the_same_bits_on_1_to_4_slices_and_on_2_by_2(function):
    settings = f"problem.name={function} {LONG} islands.count=2"
    alone = solve(settings, "output.file=alone.h5")
    for ranks, slices in ((2, 2), (3, 3), (4, 4), (4, 2)):
        result = solve(settings, f"compute.slices={slices} output.file=sliced.h5 --overwrite", ranks=ranks)
        assert differences("alone.h5", "sliced.h5") == [], (ranks, slices)
        assert result["best_value"] == alone["best_value"]


@pytest.mark.parametrize("algorithm", algorithms(slices=True))
def test_a_users_terms_resume_on_any_other_grid(algorithm):
    """The last of three slices is one coordinate, which is less than the reach."""
    Path("terms.cpp").write_text("""constexpr int reach = 3;
        ROOKERY_FN Fold<Sum, Max> term(Window x, Index i, Table) {
            return {square(x[0] - x[3] + real(i % 3)), x[1]};
        }
        ROOKERY_FN real finish(Fold<Sum, Max> total, Index, Table) { return total[0] + total[1]; }""")
    settings = (
        f"problem.source=terms.cpp problem.dimensions=2049 problem.lower=1 problem.upper=9 "
        f"algorithm.name={algorithm} problem.integers=[1024] problem.log=[2048] algorithm.population=5 "
        "islands.count=3 islands.interval=2 islands.topology=ring islands.restart=2"
    )
    unbroken = solve(settings, "stop.iterations=12 output.file=unbroken.h5")
    solve(settings, "stop.iterations=3 compute.slices=3 output.file=a.h5", ranks=3)
    rookery("resume a.h5 stop.iterations=7", ranks=2)
    resumed = json.loads(rookery("resume a.h5 stop.iterations=12 --json", ranks=4).stdout)
    assert differences("a.h5", "unbroken.h5") == []
    assert resumed["best_position"] == unbroken["best_position"]


def test_a_particle_that_has_left_in_any_slice_is_not_scored():
    Path("lower.txt").write_text("-100 " * 2999 + "-1")
    settings = "problem.name=sphere problem.dimensions=3000 islands.count=1 algorithm.boundary=fly"
    settings += " problem.lower=lower.txt problem.start_lower=-1 problem.start_upper=1 stop.iterations=9"
    assert 50 < solve(settings, "output.file=alone.h5")["evaluations"] < 500
    solve(settings, "output.file=sliced.h5", ranks=3)
    assert differences("alone.h5", "sliced.h5") == []


def test_slices_are_chosen_unasked_and_memory_falls_with_them():
    one = "problem.name=rastrigin problem.dimensions=1e8 problem.shift=random"
    one += " algorithm.population=4 islands.count=1"
    assert grid_of(one, ranks=8)[:2] == (1, 8)
    assert grid_of(one, ranks=8)[2] == pytest.approx(grid_of(one, ranks=1)[2] / 8, rel=0.01)
    assert grid_of(one, "islands.count=2 compute.memory=1e12", ranks=4)[:2] == (2, 2)
    assert grid_of(one, "islands.count=3 compute.memory=1e12", ranks=2)[:2] == (2, 1)
    assert grid_of(one, "islands.count=3 compute.memory=1.8e10", ranks=2)[:2] == (1, 2)


def test_a_run_too_large_for_one_rank_finishes_on_four():
    settings = f"problem.name=ackley {LONG} islands.count=1 compute.memory=6e6"
    assert "compute.memory" in refusal("run", settings)
    assert solve(settings, "output.file=a.h5", ranks=4)["memory_bytes"] <= 6e6
    with h5py.File("a.h5") as file:
        assert file["best/position"].shape == (100_003,)


def test_the_collectives_and_bytes_of_an_epoch_are_those_of_the_model():
    """docs/performance.md derives these. Of 98 tiles on 2 slices, the second slice has 5 subtrees."""
    settings = f"problem.name=rosenbrock {LONG} islands.count=2 compute.slices=2"
    short, long = (solve(settings, f"stop.iterations={n}", ranks=4)["traffic"] for n in (2, 4))
    each_iteration = 5 * (1 * 8 + 5 * 40)
    migration = 16 + 49 * 1024 * 8
    assert long["collectives"] - short["collectives"] == 2 * 2 + 1
    assert long["bytes"] - short["bytes"] == 2 * each_iteration + migration


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("problem.name=schwefel12 problem.dimensions=9000", "a whole objective cannot be sliced"),
        (
            "problem.name=schwefel12 problem.dimensions=9000 compute.slices=3",
            "a whole objective cannot be sliced",
        ),
        ("problem.name=sphere problem.dimensions=2048", "problem.dimensions = 2048 is too few"),
        ("problem.name=sphere problem.dimensions=9000 compute.slices=2", "does not divide"),
        ("problem.name=sphere problem.dimensions=9000 compute.slices=1", "islands.count = 1"),
    ],
)
def test_what_cannot_be_sliced_says_why(words, cause):
    assert cause in refusal("run islands.count=1", words, ranks=3)


def test_the_plan_warns_of_thin_slices_and_hints_at_cooperation():
    plan = rookery(
        "run problem.name=sphere problem.dimensions=4000 islands.count=1 stop.iterations=1", ranks=2
    ).stderr
    assert "too thin" in plan
    assert "algorithm.name=cooperative" in plan
