"""Whole runs of the first release that take other programs or several ranks. Never record these again."""

import hashlib
import json
import sys
from pathlib import Path

import pytest
from harness import c_library, contents, solve

LIBRARY = """#include <rookery/host_objective.h>
int rookery_score(const struct rookery_batch* b) {
    for (int64_t k = 0; k < b->count; ++k) {
        const double* x = b->points + 3 * k;
        volatile double first = x[0] * x[0], second = x[1] * x[2]; /* No compiler may fuse these. */
        b->values[k] = first + second;
        b->violations[k] = 1 - x[0];
    }
    return 0;
}"""
WORKER = """import sys
for line in sys.stdin:
    x = [float(word) for word in line.split()]
    print(x[0] * x[0] + x[1] * x[2], 1 - x[0])
"""
EPOCHS = "islands.count=2 islands.interval=3 islands.restart=3 stop.iterations=14 output.file=a.h5"
HOST = f"problem.lower=-2 problem.upper=3 problem.dimensions=3 problem.integers=2 {EPOCHS}"
SLICED = f"problem.dimensions=5003 problem.shift=random algorithm.population=5 compute.slices=3 {EPOCHS}"


def digest():
    parts = [(name, plain(item)) for name, item in sorted(contents("a.h5").items())]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def plain(item):
    """Its text does not depend on the version of NumPy."""
    return (item[0], item[1].str, item[2]) if isinstance(item, tuple) else int(item)


@pytest.mark.parametrize(
    ("settings", "released"),
    [
        ("algorithm.name=pso", "380872cce439da737eec1d14a9bf1116"),
        ("algorithm.name=de compute.precision=single", "cb61ccf2d64f161ef4f7bbff9e25b655"),
        ("algorithm.name=cuckoo problem.goal=maximize", "72986ffb97c0fb21588f114eeb3e280f"),
    ],
)
def test_a_host_objective_keeps_its_bits(settings, released):
    Path("objective.c").write_text(LIBRARY)
    solve(c_library("objective.c"), HOST, settings)
    assert digest() == released
    solve(
        ("problem.command", json.dumps([sys.executable, "-ESc", WORKER])),
        HOST,
        settings,
        "--overwrite",
        ranks=2,
    )
    assert digest() == released


@pytest.mark.parametrize(
    ("settings", "released"),
    [
        ("algorithm.name=pso problem.name=rosenbrock", "5fe1401b5197ee8777b485fe9385851e"),
        (
            "algorithm.name=de problem.name=ackley compute.precision=single",
            "4e542d3b6e5d389fdb9b36efd11a40ac",
        ),
        (
            "algorithm.name=cooperative problem.name=griewank algorithm.group=3",
            "9ada56f376e966dba87095bc48bd85db",
        ),
    ],
)
def test_a_sliced_run_keeps_its_bits(settings, released):
    solve(SLICED, settings, ranks=3)
    assert digest() == released
