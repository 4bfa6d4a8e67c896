"""Cooperative coevolution, with its defaults. The back end is the GPU where there is one."""

import h5py
import pytest
from harness import differences, evaluate, refusal, solve

COOPERATE = "algorithm.name=cooperative problem.shift=random islands.count=1"


@pytest.mark.parametrize("function", ["sphere", "rastrigin", "griewank", "ackley", "schwefel221"])
def test_it_solves_what_a_plain_swarm_cannot(function):
    problem = f"problem.name={function} problem.dimensions=1025"
    result = solve(problem, COOPERATE, "stop.target=1e-8 stop.iterations=2000")
    assert result["stop_reason"] == "target"
    assert result["best_value"] == evaluate(result["best_position"], problem, COOPERATE)


@pytest.mark.parametrize("problem", ["rosenbrock problem.dimensions=40", "schwefel12 problem.dimensions=10"])
def test_coupled_coordinates_and_whole_objectives_gain_and_never_lose(problem):
    result = solve(
        f"problem.name={problem}", COOPERATE, "islands.interval=1 stop.iterations=3000 output.file=a.h5"
    )
    with h5py.File("a.h5") as file:
        assert file["state/best_value"][0] == result["best_value"] < 1e-3 * file["history/best_value"][0]


@pytest.mark.parametrize("function", ["rosenbrock", "griewank"])
def test_slices_leave_its_bits_alone(function):
    settings = (
        f"problem.name={function} problem.dimensions=40003 {COOPERATE} algorithm.group=3 stop.iterations=5"
    )
    solve(settings, "output.file=alone.h5")
    solve(settings, "output.file=sliced.h5", ranks=3)
    assert differences("alone.h5", "sliced.h5") == []


def test_partial_evaluations_are_counted_by_their_terms():
    swarm = 8 * (1 + 4)
    terms = solve("problem.name=sphere problem.dimensions=1500", COOPERATE, "stop.iterations=3")
    assert (terms["full_evaluations"], terms["partial_evaluations"]) == (1 + 3, 3 * 1500 * swarm)
    assert terms["evaluations"] == 1 + 3 * (1 + swarm)
    reaching = solve("problem.name=rosenbrock problem.dimensions=2500", COOPERATE, "stop.iterations=3")
    assert reaching["evaluations"] == terms["evaluations"]
    in_context = solve("problem.name=ackley problem.dimensions=1500", COOPERATE, "stop.iterations=1")
    assert in_context["evaluations"] == 1 + (2 + swarm)
    whole = solve("problem.name=schwefel12 problem.dimensions=7", COOPERATE, "stop.iterations=1")
    assert (whole["evaluations"], whole["partial_evaluations"]) == (1 + 1 + 7 * swarm, 0)
    budget = solve("problem.name=griewank problem.dimensions=99", COOPERATE, "stop.evaluations=1000")
    assert 1000 - (2 + swarm) < budget["evaluations"] <= 1000


def test_a_long_whole_objective_takes_a_few_groups_at_a_time():
    problem = "problem.name=schwefel12 problem.dimensions=30000"
    start, later = (solve(problem, COOPERATE, f"stop.iterations={n}") for n in (0, 10))
    assert later["evaluations"] <= 1 + 10 * (1 + 3 * 40)
    assert later["best_value"] < start["best_value"]


def test_its_defaults_give_a_few_ranks_work_and_its_traffic_is_that_of_the_model():
    usual = "problem.name=sphere problem.dimensions=9 algorithm.name=cooperative stop.iterations=2"
    assert solve(usual, ranks=4)["ranks"] == 4
    settings = "problem.name=griewank problem.dimensions=4096 algorithm.group=2 stop.iterations=4"
    subtrees, margins, contexts = (1 + 4, 40), (2 * 4, 2 * 8), (3, 4 * 40)
    assert solve(settings, COOPERATE, ranks=2)["traffic"] == {
        "collectives": sum(count for count, _ in (subtrees, margins, contexts)),
        "bytes": sum(count * size for count, size in (subtrees, margins, contexts)),
    }


def test_what_it_cannot_do_is_refused():
    box = "run algorithm.name=cooperative problem.dimensions=2 problem.lower=0 problem.upper=1"
    assert "use de or pso" in refusal(box, "problem.command=cat")
    assert "from 2 to 32" in refusal(box, "problem.name=sphere algorithm.population=50")
