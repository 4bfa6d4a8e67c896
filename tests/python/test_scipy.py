"""A script for scipy.optimize.differential_evolution runs once the function's name is changed."""

import functools

import numpy as np
import pytest
import rookery
from scipy.optimize import Bounds, LinearConstraint, NonlinearConstraint, differential_evolution, rosen


def script(optimise):
    steps = []
    result = optimise(
        lambda x, centre: np.sum((x - centre) ** 2),
        Bounds([-5, -5, 0], [5, 5, 9]),
        args=(np.array([2, 2, 3.4]),),
        x0=[0, 0, 1],
        integrality=[False, False, True],
        constraints=[
            NonlinearConstraint(lambda x: x[0] ** 2 + x[1] ** 2, 0, 2),
            LinearConstraint([[1, -1, 0]], 0.5),
        ],
        callback=lambda xk, convergence: steps.append(xk),
        maxiter=300,
        tol=1e-8,
        rng=np.random.default_rng(3),
        polish=True,
        disp=True,
    )
    assert result.success
    assert 0 < len(steps) <= result.nit <= 300
    assert result.maxcv == 0
    return result


@pytest.mark.filterwarnings("ignore:::scipy")
def test_a_script_gets_scipys_answer(capsys):
    ours = script(rookery.minimize)
    assert "nfev" in capsys.readouterr().out
    theirs = script(differential_evolution)
    assert ours.x == pytest.approx(theirs.x, abs=1e-3)
    assert ours.fun <= theirs.fun + 1e-7


@pytest.mark.parametrize("way", [{}, {"batch": True}, {"vectorized": True}, {"jit": True}], ids=str)
def test_equalities_and_inequalities_hold_in_every_way_of_calling(way):
    axis = 0 if "vectorized" in way else -1
    constraints = [
        {"type": "eq", "fun": lambda x, total: np.sum(x, axis) - total, "args": (1,)},
        NonlinearConstraint(lambda x: x**2, -np.inf, [1, 1, 0.04]),
    ]
    result = rookery.minimize(lambda x: np.sum(x**2, axis), [(-2, 2)] * 3, constraints=constraints, **way)
    assert result.x == pytest.approx([0.4, 0.4, 0.2], abs=1e-5)
    assert len(result.constraints) == 4
    assert all(one["slack"] >= 0 for one in result.constraints)


def test_constraints_that_cannot_hold_are_reported():
    result = rookery.minimize(np.sum, [(0, 1)] * 2, constraints=LinearConstraint([[1, 1]], 3))
    assert not result.success
    assert result.maxcv == pytest.approx(1)
    assert "constraints" in result.message


def test_a_keyword_that_cannot_be_honoured_is_named():
    with pytest.warns(UserWarning, match="strategy, mutation"):
        result = rookery.minimize(func=rosen, bounds=[(0, 2)] * 2, strategy="rand1bin", mutation=0.5)
    assert result.x == pytest.approx([1, 1], abs=1e-5)
    with pytest.raises(TypeError, match="maxfun"):
        rookery.minimize(rosen, [(0, 2)] * 2, maxfun=9)
    with pytest.raises(rookery.InputError, match="keep_feasible"):
        rookery.minimize(
            rosen, [(0, 2)] * 2, constraints=LinearConstraint([[1, 1]], 0, 1, keep_feasible=True)
        )


def test_arguments_may_come_in_scipys_order():
    with pytest.warns(UserWarning, match="strategy"):
        assert rookery.minimize(rosen, [(-5, 5)] * 8, None, "best1bin", 6).nit == 6


def test_starts_are_clipped_and_rounded_as_in_scipy():
    seen = []
    starts = {"x0": [1.4, 0.5], "init": [[0, 0], [7, -3]], "integrality": [True, False]}
    rookery.minimize(lambda x: seen.append(x.tolist()) or 0, [(0, 2.6)] * 2, maxiter=1, **starts)
    assert [1, 0.5] in seen
    assert [2, 0] in seen


@pytest.mark.parametrize(
    "callback",
    [
        functools.partial(lambda x, wanted: len(x) == wanted, wanted=2),
        lambda x, **others: len(x) == 2,
        lambda intermediate_result, wanted=0: intermediate_result.convergence == wanted,
    ],
)
def test_a_callback_may_have_arguments_of_its_own(callback):
    assert rookery.minimize(rosen, [(0, 2)] * 2, callback=callback).stop_reason == "callback"


def test_too_few_iterations_are_a_failure_as_in_scipy():
    result = rookery.minimize(rosen, [(-5, 5)] * 8, maxiter=6)
    assert (result.nit, result.success) == (6, False)


def test_stop_iteration_ends_a_run():
    def callback(intermediate_result):
        raise StopIteration

    assert rookery.minimize(rosen, [(0, 2)] * 2, callback=callback).nit == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"options": {"maxiter": 100}}, "the keyword maxiter"),
        ({"options": {"maxfev": 100}}, "stop.evaluations"),
        ({"method": "L-BFGS-B"}, "leave method out to get 'auto'"),
    ],
)
def test_scipys_options_and_methods_are_pointed_to_ours(arguments, advice):
    with pytest.raises(rookery.InputError, match=advice):
        rookery.minimize(np.sum, [(0, 1)], **arguments)


def test_bounds_that_fix_every_coordinate_get_a_warning(recwarn):
    rookery.minimize(np.sum, [(-5, -5), (0, 5)], maxiter=1)
    assert not recwarn
    with pytest.warns(rookery.RookeryWarning, match="every coordinate is fixed") as caught:
        rookery.minimize(np.sum, [[-5, -5], [5, 5]], maxiter=1)
    assert caught[0].filename == __file__
