"""Standard PSO (Bratton and Kennedy 2007), against an independent synchronous run of 30 seeds.

Thirty islands that never meet are thirty independent runs.
"""

import h5py
import numpy as np
import pytest
from harness import solve

STANDARD = (
    "problem.dimensions=30 algorithm.boundary=fly islands.count=30 islands.topology=none stop.iterations=5999"
)


def errors(name, bound, start):
    box = f"problem.lower={-bound} problem.upper={bound}"
    box += f" problem.start_lower={start[0]} problem.start_upper={start[1]}"
    solve(f"problem.name={name}", STANDARD, box, "output.file=a.h5")
    with h5py.File("a.h5") as file:
        return file["islands/value"][:] + (418.9828872724338 * 30 if name == "schwefel" else 0)


@pytest.mark.parametrize(
    ("name", "bound", "start", "mean", "standard_error"),
    [
        ("rosenbrock", 30, (15, 30), 7.1, 2.4),
        ("schwefel", 500, (-500, -250), 3322, 21),
        ("rastrigin", 5.12, (2.56, 5.12), 174, 5),
        ("griewank", 600, (300, 600), 7e-4, 5e-4),
    ],
)
def test_the_mean_error_is_within_sampling_error(name, bound, start, mean, standard_error):
    found = errors(name, bound, start)
    ours = found.std(ddof=1) / np.sqrt(found.size)
    assert abs(found.mean() - mean) < 3 * np.hypot(ours, standard_error), (found.mean(), ours)


def test_the_sphere_falls_as_far():
    assert np.log10(errors("sphere", 100, (50, 100)).mean()) == pytest.approx(np.log10(4e-54), abs=2)
