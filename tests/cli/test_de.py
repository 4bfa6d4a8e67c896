"""Differential evolution, beside a peer. The back end is the GPU where there is one."""

import numpy as np
import pytest
from harness import solve


@pytest.mark.parametrize(
    ("problem", "de1220"),
    [
        ("rastrigin", 1e-13),
        ("schwefel", 1e-11),
        ("ackley", 4.5e-15),
        ("griewank", 1e-15),
        ("rosenbrock problem.lower=-5 problem.upper=10", 5.12),
    ],
)
def test_de_is_as_good_as_pygmos_de1220_in_30_dimensions(problem, de1220):
    """Where de1220 reports 0, the limit is what rounding leaves of its formula."""
    budget = (
        "problem.dimensions=30 algorithm.name=de algorithm.population=50 islands.count=1 stop.iterations=6000"
    )
    assert (
        np.median([solve(f"problem.name={problem} seed={seed}", budget)["error"] for seed in (1, 2, 3)])
        <= de1220
    )
