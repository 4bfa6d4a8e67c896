"""The cuckoo algorithm as users meet it. The back end is the GPU where there is one."""

import json
import statistics

import pytest
from harness import ROOT, refusal, rookery, solve

SPHERE = "algorithm.name=cuckoo problem.name=sphere problem.shift=random problem.dimensions=30"


def test_the_default_radius_converges_and_the_published_one_does_not():
    budget = f"{SPHERE} islands.count=1 stop.evaluations=300000"
    results = [solve(budget, f"seed={seed}") for seed in range(1, 11)]
    assert statistics.median(result["error"] for result in results) < 1e-20
    assert max(result["evaluations"] for result in results) <= 300000
    assert solve(budget, "algorithm.radius=published")["error"] > 1


def test_a_run_ends_when_every_island_has_converged_and_none_restarts():
    settings = f"{SPHERE} problem.dimensions=2 islands.count=3 stop.iterations=5000"
    assert solve(settings)["stop_reason"] == "iterations"
    result = solve(settings, "islands.restart=0 output.file=a.h5", ranks=2)
    assert (result["stop_reason"], result["iterations"]) == (
        "converged",
        solve(settings, "islands.restart=0")["iterations"],
    )
    assert "has converged" in rookery("resume a.h5 stop.iterations=9000").stderr


def test_a_small_budget_is_spent_while_the_islands_are_small():
    for budget in (40, 600):
        assert budget / 4 < solve(SPHERE, f"stop.evaluations={budget}")["evaluations"] <= budget
    assert "the 40 that" in refusal("run", SPHERE, "stop.evaluations=39")


def test_duplicate_eggs_are_not_scored():
    """Four points are all there are, so an iteration scores at most four eggs beside its 20 cuckoos."""
    square = (
        "problem.shift=random problem.dimensions=2 problem.lower=0 problem.upper=1 problem.integers=[0,1]"
    )
    assert solve(SPHERE, square, "islands.count=1 stop.iterations=50")["evaluations"] <= 5 + 50 * 24


@pytest.mark.parametrize(
    "settings",
    [
        "algorithm.clusters=1000",
        "algorithm.population=2 algorithm.clusters=5",
        "algorithm.killed=1",
        "algorithm.first_population=1 algorithm.most_eggs=1 algorithm.clusters=1",
        "problem.lower=3 problem.upper=3",
    ],
)
def test_odd_settings_run(settings):
    assert solve(SPHERE, settings, "stop.iterations=150")["feasible"]


@pytest.mark.parametrize(("example", "best"), [("pressure_vessel", 6059.714335), ("python_function", 0)])
def test_constraints_and_host_objectives_come_from_the_shared_code(example, best):
    settings = "algorithm.name=cuckoo stop.stall=none stop.target=none stop.iterations=300"
    more = "islands.count=64" if best else ""
    result = solve(ROOT / "configs" / example / "run.toml", settings, more)
    assert result["feasible"]
    assert result["best_value"] == pytest.approx(best, rel=0.01, abs=1e-6)


def test_timing_the_stages_changes_nothing():
    timed, plain = (
        solve(SPHERE, "compute.time_stages=true stop.iterations=50"),
        solve(SPHERE, "stop.iterations=50"),
    )
    assert timed["best_position"] == plain["best_position"]
    assert set(timed["stage_seconds"]) == {
        "count",
        "duplicates",
        "eggs",
        "survival",
        "clusters",
        "goal",
        "migration",
    }
    assert plain["stage_seconds"] is None


def test_slices_and_senseless_keys_are_refused():
    assert "cannot be sliced" in refusal(
        "run --dry-run --ranks 2", SPHERE, "problem.dimensions=4096 compute.slices=2"
    )
    assert "exceeds algorithm.most_eggs" in refusal(
        "run", SPHERE, "algorithm.least_eggs=5 algorithm.most_eggs=4"
    )
    assert "algorithm.radius = published" in refusal("run", SPHERE, "algorithm.alpha=2")
    assert json.loads(rookery("run --dry-run --json --ranks 8", SPHERE).stdout)["groups"] == 8
