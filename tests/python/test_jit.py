"""A traced function equals NumPy's, in the fastest form that fits."""

import math
import re

import h5py
import harness
import numpy as np
import pandas as pd
import pytest
import rookery
from rookery._functions import Objective
from rookery._jit.tracing import trace
from scipy.optimize import rosen
from scipy.special import logsumexp

ASARRAY = np.asarray
RANDOM = np.random.default_rng(1)
MATRIX, WEIGHTS = RANDOM.normal(size=(5, 12)), RANDOM.normal(size=12)


def traced(function, dimensions=12):
    return trace(Objective(function, (), None), np.linspace(0.1, 0.9, dimensions))


def rastrigin(x):
    return 10 * len(x) + np.sum(x**2 - 10 * np.cos(2 * np.pi * x))


def rosenbrock(x):
    x = np.asarray(x, dtype=float)
    return np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)


def griewank(x):
    return 1 + x @ x / 4000 - np.prod(np.cos(x / np.sqrt(np.arange(1, x.size + 1))))


def with_ends(x):
    return (
        (x[0] - 1) ** 2
        + np.sum(np.arange(2, len(x) + 1) * np.diff(x) ** 2)
        - x[2:].sum() / 3
        + np.sum(x)
        + 0.1
    )


def pairs(x):
    atoms = x.reshape(-1, 3)
    first, second = np.triu_indices(len(atoms), 1)
    return np.sum(1 / np.linalg.norm(atoms[first] - atoms[second], axis=1))


def running(x):
    return np.sum(np.cumsum(x) ** 2) + np.max(np.where(x > 0, x, -2 * x))


def compiled_values(function, points):
    """The command scores the file, so this shares nothing with the check that jit makes itself."""
    file = traced(function, points.shape[1])
    with open("traced.cpp", "w") as source:
        source.write(file.source)
    words = [
        f"problem.source=traced.cpp problem.dimensions={points.shape[1]} problem.lower=-2 problem.upper=2"
    ]
    if file.table is not None:
        np.savetxt("table.csv", file.table, fmt="%.17g")
        words.append("problem.data=table.csv")
    return [harness.evaluate(point, *words) for point in points]


@pytest.mark.parametrize(
    ("function", "form"),
    [
        (rastrigin, "term"),
        (rosenbrock, "term"),
        (griewank, "term"),
        (with_ends, "term"),
        (pairs, "part"),
        (running, "objective"),
    ],
)
def test_the_form_is_the_fastest_and_its_source_does_not_grow(function, form):
    short, long = traced(function, 60).source, traced(function, 600).source
    assert f" {form}(" in short
    assert re.sub(r"[\d.]+", "", short) == re.sub(r"[\d.]+", "", long)
    points = RANDOM.uniform(-2, 2, (2, 60))
    assert compiled_values(function, points) == pytest.approx([function(x) for x in points], rel=1e-12)


ELEMENTWISE = [
    *(
        np.sin,
        np.cos,
        np.tanh,
        np.arctan,
        np.abs,
        np.negative,
        np.square,
        np.sign,
        np.floor,
        np.cbrt,
        np.arcsinh,
    ),
    lambda a: np.exp(-a * a),
    lambda a: np.log1p(a * a) + np.sqrt(1 + a**2) ** -3 + 2 ** np.tanh(a),
    lambda a: np.cos(np.pi * a) + np.sin(a * (2 * np.pi)),
    lambda a: np.clip(a, -0.5, 0.75) + a % 0.7 + a // 0.3,
    lambda a: a * WEIGHTS + np.arange(12) - np.linspace(0, 1, 12),
    lambda a: np.cumsum(a),
    lambda a: np.cumprod(np.tanh(a) + 0.5)[::-1],
    lambda a: np.roll(a, 5) - np.flip(a),
    lambda a: a[np.array([3, -1, 0, 0, 7, 2, 9, 4, 4, 11, 1, 6])],
    lambda a: np.concatenate([a[9:], [1.5], np.diff(a[:9])]),
    lambda a: a.reshape(3, 4).T.ravel(),
    lambda a: np.cumsum(a.reshape(2, 6), axis=1).flatten(),
    lambda a: MATRIX.T @ np.tanh(MATRIX @ a),
    lambda a: (a[:, None] * np.sin(a)[None, ::2]).min(axis=1),
    lambda a: (a - a.mean()) / (1 + np.std(a, ddof=1)),
    lambda a: np.array([a[k] * a[11 - k] for k in range(12)]),
]
PAIRED = [
    *(np.add, np.subtract, np.multiply, np.maximum, np.minimum, np.hypot, np.logaddexp),
    lambda a, b: a / (1 + b * b),
    lambda a, b: np.where((a > 0.1) & ~(b >= 0.3), a, b) + (a < b - 0.1),
]
FOLDS = [
    *(np.sum, np.max, np.min, np.mean, np.linalg.norm, sum),
    lambda a: np.prod(np.cos(a)),
    lambda a: WEIGHTS @ a + a[-2] + a[WEIGHTS > 0].sum() + np.polyval([1, 2, 3], a[4]),
]


def random_array(random, depth):
    if depth == 0:
        return lambda x: x
    first, second = random_array(random, depth - 1), random_array(random, random.integers(depth))
    single, paired = random.choice(ELEMENTWISE), random.choice(PAIRED)
    return lambda x: paired(single(first(x)), second(x))


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_equal_numpys(seed):
    random = np.random.default_rng(seed)
    parts = [(random.choice(FOLDS), random_array(random, 3)) for _ in range(6)]
    parts += [(random.choice(FOLDS), single) for single in ELEMENTWISE[seed::3]]

    def function(x):
        return sum(np.arcsinh(fold(array(x))) for fold, array in parts)

    points = random.uniform(-2, 2, (3, 12))
    assert compiled_values(function, points) == pytest.approx([function(x) for x in points], abs=1e-9)


SERIES = pd.Series(WEIGHTS)
HABITS = [
    rosen,
    lambda x: np.sum([v**2 for v in x]) + np.prod([np.cos(v) for v in x]) + np.sum(np.exp([x[0], x[1]])),
    lambda x: np.max([x[0], x[1], 0]) + np.mean([x[2], x[3]]) + np.linalg.norm([x[0] - 1, x[1]]),
    lambda x: np.sum([x**2, np.sin(x)], axis=0) @ x + np.dot([1, 2], x[:2].tolist()),
    lambda x: np.array([x[0], x[1] * x[2], 0.5]).max() + np.array(x, int, ndmin=2)[0, 1] + round(x[3], 1),
    lambda x: ((SERIES - x[0] * np.exp(SERIES * x[1])) ** 2).mean() + np.sum(x, dtype=float),
    lambda x: np.tile(x[:4], 3) @ WEIGHTS + x[:6].repeat(2) @ WEIGHTS + np.split(x, 2)[1][0],
    lambda x: np.sum(np.triu(np.outer(x[:5], x), 1) * MATRIX) + np.trace(np.diag(x)) + np.delete(x, 1)[1],
    lambda x: np.sum(
        MATRIX[:2] * np.vstack([x, x * x]) - MATRIX[3:] * np.column_stack([x, x**3]).transpose()
    ),
    lambda x: np.sinc(x).sum() + np.average(x, weights=WEIGHTS**2) + np.ptp(x) + np.count_nonzero(x > 0),
    lambda x: np.nansum(x[:3] * [1, np.nan, 2]) + np.full_like(x, 2) @ x + np.clip(x, min=0, max=1).sum(),
    lambda x: np.select([x < 0, x < 1], [x, x * x], 3).sum() + np.trapezoid(x * x, WEIGHTS),
]


def test_everyday_habits_equal_numpys():
    def function(x):
        return sum(np.arcsinh(habit(x)) for habit in HABITS)

    points = RANDOM.uniform(-2, 2, (2, 12))
    assert compiled_values(function, points) == pytest.approx([function(x) for x in points], abs=1e-9)


def test_each_item_of_a_list_is_computed_once():
    source = traced(lambda x: np.sum(np.array([np.exp(x[0] * t) for t in range(200)]) ** 2)).source
    assert " objective(" in source
    assert not re.search(r"for \(|\?", source)


def test_it_gets_derivatives_and_a_checkpoint_that_needs_no_python():
    def function(x, centre):
        return np.sum((MATRIX[:, :4] @ (x - centre)) ** 2)

    options = {"stop.iterations": 200, "output.file": "traced.h5"}
    result = rookery.minimize(function, [(-2, 2)] * 4, args=(WEIGHTS[:4] / 2,), jit=True, options=options)
    assert result.x == pytest.approx(WEIGHTS[:4] / 2)
    assert result.njev > 0
    assert result.warnings == []
    harness.rookery("resume traced.h5 stop.iterations=220")
    with h5py.File("traced.h5") as run:
        assert run.attrs["iterations"] == 220


def branches(x):
    return x[0] if x[0] > 0 else -x[0]


def uses_math(x):
    return math.cos(x[0])


def masks(x):
    return np.sum(x[x > 0])


def sorts(x):
    return np.sort(x)[0]


def pads(x):
    return np.diff(x, prepend=0).sum()


def calls_scipy(x):
    return logsumexp(x)


@pytest.mark.parametrize(
    ("function", "complaint"),
    [
        (branches, "numpy.where"),
        (uses_math, "math's functions"),
        (masks, "a mask depends on x"),
        (sorts, "numpy.sort"),
        (pads, "numpy.diff .* 'prepend'"),
        (calls_scipy, "cannot trace"),
    ],
)
def test_what_cannot_be_traced_is_an_error_at_the_users_line(function, complaint):
    with pytest.raises(rookery.TraceError, match=complaint) as raised:
        rookery.minimize(function, [(-1, 1)] * 3, jit=True)
    assert f"{__file__}:{function.__code__.co_firstlineno + 1}:" in str(raised.value)
    assert np.asarray is ASARRAY


def test_a_trace_that_disagrees_with_the_function_is_refused():
    with pytest.raises(rookery.TraceError, match="disagrees"):
        rookery.minimize(lambda x: np.sum(x) + RANDOM.normal(), [(-1, 1)] * 3, method="de", jit=True)


def test_the_check_of_a_trace_takes_the_tolerance_that_the_run_has():
    def solved(tolerance):
        on_a_line = {"type": "eq", "fun": lambda x: x[0] + x[1] - 1}
        options = {"problem.tolerance": tolerance, "stop.iterations": 5}
        return rookery.minimize(
            np.sum, [(-1, 1)] * 2, method="de", constraints=on_a_line, jit=True, options=options
        )

    assert solved(0.5).feasible
    assert solved(None).nit == 5
    with pytest.raises(rookery.InputError, match=r"problem\.tolerance .* is not a number"):
        solved("tight")
