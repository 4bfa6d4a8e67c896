"""Promises 2 and 3, and faults that users report of other swarm libraries."""

import time

import h5py
import numpy as np
import pytest
from harness import evaluate, gpus, need_gpu, public_data, solve

SPHERE = "problem.name=sphere problem.dimensions=4"


@pytest.mark.parametrize(
    ("dimensions", "population"),
    [(1, 1025), (2, 100_003), (31, 33), (33, 31), (1023, 3), (1025, 1023), (100_003, 2)],
)
def test_the_value_is_the_objective_at_the_position(dimensions, population):
    problem = f"problem.name=rastrigin problem.dimensions={dimensions}"
    result = solve(
        problem, f"algorithm.population={population} islands.count=1 stop.iterations=7 output.file=a.h5"
    )
    with h5py.File("a.h5") as file:
        x, bests, values = file["best/position"][:], file["state/best"][0], file["state/best_value"][0]
    assert np.abs(bests).max() <= 5.12
    assert values == pytest.approx((bests**2 + 20 * np.sin(np.pi * bests) ** 2).sum(axis=1), rel=1e-12)
    assert result["best_value"] == values.min() == evaluate(x, problem)
    assert result["evaluations"] == 8 * population


def test_over_two_to_the_31_coordinates():
    need_gpu()
    if gpus()[0]["memory_bytes"] < 32e9:
        pytest.skip("the GPU is too small")
    problem = "problem.name=sphere problem.dimensions=100003 compute.precision=single"
    size = "algorithm.population=11 islands.count=2001 islands.topology=none output.state=false"
    result = solve(problem, size, "stop.iterations=3 output.file=a.h5")
    assert 100_003 * 11 * 2001 > 2**31
    with h5py.File("a.h5") as file:
        last, values = file["islands/position"][-1], file["islands/value"][:]
    assert values[-1] == evaluate(last, problem)
    assert result["best_value"] == values.min() > 0
    assert values.max() < 0.99 * 100_003 * 100**2 / 3  # Every island has moved from its random start.


@pytest.mark.parametrize("boundary", ["clamp", "reflect", "random", "fly"])
def test_a_box_that_excludes_zero_is_searched(boundary):
    result = solve(SPHERE, f"problem.lower=10 problem.upper=20 algorithm.boundary={boundary}")
    assert all(10 <= x < 10.01 for x in result["best_position"])
    assert result["error"] is None


@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize("boundary", ["clamp", "reflect", "random", "fly"])
def test_equal_bounds_fix_a_coordinate_and_twelve_orders_of_magnitude_work(precision, boundary):
    box = "problem.lower=[0.1,1e-6,-1e6] problem.upper=[0.1,2e-6,1e6]"
    problem = f"problem.name=absolute {box} compute.precision={precision}"
    result = solve(problem, f"algorithm.boundary={boundary} algorithm.first_velocity=random output.file=a.h5")
    fixed, tiny, huge = result["best_position"]
    assert fixed == 0.1
    assert 1e-6 <= tiny < 1.05e-6
    assert abs(huge) < 1e-7
    assert result["best_value"] == evaluate(result["best_position"], problem)
    with h5py.File("a.h5") as file:
        assert np.unique(file["state/position"][:, :, 0]).size == 1


@pytest.mark.parametrize("goal", ["minimize", "maximize"])
def test_an_infinite_value_never_becomes_or_hides_the_best(goal):
    problem = (
        "problem.name=sphere problem.dimensions=1 compute.precision=single problem.lower=0 problem.upper=1e20"
    )
    result = solve(problem, f"problem.goal={goal}")
    assert result["feasible"]
    assert result["best_value"] == (0 if goal == "minimize" else pytest.approx(3.4e38, rel=0.01))


def test_a_run_with_no_finite_point_says_so():
    result = solve(SPHERE, "problem.lower=1e200 problem.upper=1e201 stop.iterations=3", status=3)
    assert result["feasible"] is False
    assert result["best_value"] is None


def test_the_answer_is_no_worse_than_a_given_start():
    np.savetxt("starts.csv", [[0.1, 0.1, 0.1], [0, 1e-9, 0]], delimiter=",", header="a,b,c", comments="")
    result = solve("problem.name=sumcan problem.dimensions=3 problem.start=starts.csv stop.iterations=2")
    assert result["best_value"] >= 1 / (1e-5 + 2e-9)


@pytest.mark.parametrize(
    ("problem", "target"),
    [("problem.name=schwefel", -837.9), ("problem.name=rastrigin", 0), ("problem.name=sumcan", 99_999)],
)
def test_a_negative_zero_or_maximised_optimum_upsets_no_stop_rule(problem, target):
    problem += " problem.dimensions=2 problem.shift=random" if target == 0 else " problem.dimensions=2"
    reached = solve(problem, f"stop.target={target} stop.iterations=100000")
    assert reached["stop_reason"] == "target"
    assert 0 < reached["iterations"] < 100_000
    stalled = solve(problem, "stop.stall=300 stop.iterations=100000")
    assert stalled["stop_reason"] == "stall"
    assert stalled["error"] < 1e-9


def test_the_count_of_evaluations_is_exact():
    assert solve(SPHERE, "stop.iterations=37")["evaluations"] == 400 * 38
    spent = solve(SPHERE, "stop.evaluations=10399")
    assert (spent["evaluations"], spent["iterations"], spent["stop_reason"]) == (10_000, 24, "evaluations")

    flying = f"{SPHERE} algorithm.boundary=fly algorithm.first_velocity=random"
    expected = 400
    for iterations in (1, 2, 3):
        result = solve(flying, f"stop.iterations={iterations} output.file={iterations}.h5")
        with h5py.File(f"{iterations}.h5") as file:
            expected += (np.abs(file["state/position"][:]) <= 100).all(axis=2).sum()
        assert result["evaluations"] == expected < 400 * (iterations + 1)
    assert 5000 - 400 < solve(flying, "stop.evaluations=5000")["evaluations"] <= 5000


@pytest.mark.parametrize(
    "size", ["problem.dimensions=2 islands.interval=1000000000", "problem.dimensions=20000"]
)
def test_a_limit_in_seconds_is_met_within_a_second(size):
    began = time.monotonic()
    result = solve("problem.name=rastrigin stop.seconds=1", size)
    assert result["stop_reason"] == "seconds"
    assert 0.5 < result["solve_seconds"] < min(2, time.monotonic() - began)


def test_the_history_of_a_long_run_is_bounded():
    tiny = (
        "problem.name=sphere problem.dimensions=1 islands.count=1 algorithm.population=2 islands.interval=1"
    )
    solve(tiny, "stop.iterations=30001 output.file=a.h5")
    with h5py.File("a.h5") as file:
        assert list(file["history/iteration"]) == [*range(0, 30_001, 8), 30_001]


def test_eval_gives_the_cec_2008_values_at_zero():
    folder = public_data("cec2008")
    rows = [line.split()[1:] for line in (folder / "values_at_zero.txt").read_text().splitlines()]
    assert len(rows) == 6
    for name, value in rows:
        function = "schwefel221" if name == "schwefel" else name
        problem = f"problem.name={function} problem.dimensions=1000"
        found = evaluate(np.zeros(1000), problem, ("problem.shift", folder / f"{name}_shift.txt"))
        assert found == pytest.approx(float(value), rel=1e-13), name
