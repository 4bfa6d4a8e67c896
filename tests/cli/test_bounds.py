"""Answers on the edge of the box, and on the edge of single precision."""

import json
from pathlib import Path

import pytest
from harness import algorithms, refusal, rookery, solve

SINGLE = "problem.name=absolute problem.dimensions=1 compute.precision=single"


@pytest.mark.parametrize("algorithm", algorithms(knapsacks=False, fronts=False))
@pytest.mark.parametrize("precision", ["double", "single"])
def test_coordinates_on_a_bound_are_reported_and_warned_of(algorithm, precision):
    Path("model.cpp").write_text(
        "ROOKERY_FN real objective(Vector x, Table) {"
        "return x[0] + square(x[1] - 0.5) - x[2] + log(x[3]) - x[4]; }"
    )
    Path("upper.txt").write_text("1 1 1 10 3.5 7\n")
    settings = (
        "problem.source=model.cpp problem.lower=[0.1,0,0,0.003,0,7] problem.upper=upper.txt problem.log=3 "
        f"problem.integers=4 problem.names=[a,b,c,d,e,f] algorithm.name={algorithm} "
        f"compute.precision={precision} islands.count=4 islands.restart=0"
    )
    done = rookery("run --json output.file=a.h5", settings)
    assert json.loads(done.stdout)["at_bounds"] == [0, 2, 3, 4]
    assert "warning: a, c, d, e ended on a bound" in done.stderr
    Path("upper.txt").unlink()
    for command in ("show", "resume"):
        assert json.loads(rookery(command, "a.h5 --json").stdout)["at_bounds"] == [0, 2, 3, 4]


def test_a_built_in_is_reported_without_a_warning_and_a_knapsack_not_at_all():
    done = rookery("run --json output.file=none problem.name=sphere problem.lower=[1,-1] problem.upper=2")
    assert json.loads(done.stdout)["at_bounds"] == [0]
    assert "warning" not in done.stderr
    assert "at_bounds" not in solve("problem.knapsack=random problem.instance=9x2 stop.iterations=1")
    assert solve("problem.name=sphere problem.dimensions=10001 stop.iterations=0")["at_bounds"] is None


@pytest.mark.parametrize(
    ("box", "position"),
    [
        ("problem.lower=16777217 problem.upper=16777219 problem.integers=0", 16777218),
        ("problem.lower=-3e7 problem.upper=-16777217 problem.integers=0", -16777218),
        ("problem.lower=1e-50 problem.upper=1 problem.log=0", 2.0**-149),
        ("problem.lower=1e-50 problem.upper=1", 2.0**-149),
    ],
)
def test_in_single_precision_the_value_is_the_objective_at_the_position(box, position):
    result = solve(SINGLE, box)
    assert (result["best_position"], result["best_value"]) == ([position], abs(position))


@pytest.mark.parametrize(
    "box",
    [
        "problem.lower=16777217 problem.upper=16777217.5 problem.integers=0",
        "problem.lower=1e-60 problem.upper=1e-50",
    ],
)
def test_a_box_that_holds_no_single_precision_number_is_refused(box):
    assert "compute.precision=double" in refusal("run", SINGLE, box)


def test_integers_that_single_precision_skips_are_warned_of():
    box = "problem.lower=0 problem.upper=1e9 problem.integers=0 output.file=none"
    assert "skips integers" in rookery("run", SINGLE, box).stderr
