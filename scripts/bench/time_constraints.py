#!/usr/bin/env python3
"""Counts the evaluations that `auto` takes on the problems of CEC 2006, which pygmo serves as a black box.

A run has solved its problem once it is feasible, with equalities to 1e-4, and within 1e-4 of the best known
value.
"""

import argparse
import contextlib
import csv
import json
import math
import statistics
import sys
from pathlib import Path
from typing import Any

import constraint_peers
import program
import pygmo

TOLERANCE = 1e-4

# pygmo gives the value, then the equalities, and then the inequalities.
WORKER = """
import sys, pygmo
problem = pygmo.problem(pygmo.cec2006(int(sys.argv[1])))
split = 1 + problem.get_nec()
for line in sys.stdin:
    numbers = problem.fitness([float(word) for word in line.split()]).tolist()
    g, h = numbers[split:], numbers[1:split]
    if len(sys.argv) > 2:
        g, h = [sum(max(a, 0) for a in g) + sum(max(abs(a) - float(sys.argv[2]), 0) for a in h)], []
    print(numbers[0], *g, *h, flush=True)
"""


class RunEnded(Exception):
    pass


def is_solved(problem: Any, fitness: Any, best: float) -> bool:
    split = 1 + problem.get_nec()
    return bool(
        fitness[0] <= best + TOLERANCE
        and all(abs(fitness[1:split]) <= TOLERANCE)
        and all(fitness[split:] <= 0)
    )


def evaluations_of_peer(arguments: argparse.Namespace, number: int, best: float, seed: int) -> float:
    problem = pygmo.problem(pygmo.cec2006(number))

    def fitness(x: Any) -> Any:
        found = problem.fitness(x)
        if is_solved(problem, found, best) or problem.get_fevals() > arguments.evaluations:
            raise RunEnded
        return found

    with contextlib.suppress(RunEnded):
        constraint_peers.SOLVERS[arguments.peer](problem, fitness, TOLERANCE, seed)
    return float(problem.get_fevals()) if problem.get_fevals() <= arguments.evaluations else math.inf


def evaluations_to_solve(arguments: argparse.Namespace, number: int, best: float, seed: int) -> float:
    problem = pygmo.problem(pygmo.cec2006(number))
    lower, upper = problem.get_bounds()
    command = [sys.executable, "-c", WORKER, str(number), *[str(TOLERANCE)] * arguments.violation]
    counts = [f"problem.inequalities={problem.get_nic()}", f"problem.equalities={problem.get_nec()}"]
    result = program.solve(
        arguments.program,
        *"algorithm.name=auto compute.threads=1".split(),
        f"problem.command={json.dumps(command)}",
        f"problem.lower={lower.tolist()}",
        f"problem.upper={upper.tolist()}",
        *([] if arguments.violation else [*counts, f"problem.tolerance={TOLERANCE}"]),
        f"stop.target={best + TOLERANCE}",
        f"stop.evaluations={arguments.evaluations}",
        f"seed={seed}",
        *arguments.settings,
        statuses=(0, 3),
    )
    # The answer is judged by pygmo's own numbers, and not by the program's word.
    fitness = problem.fitness(result["best_position"])
    return float(result["evaluations"]) if is_solved(problem, fitness, best) else math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="a CSV with the columns name and best_known")
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--problems", type=int, nargs="+", default=[k for k in range(1, 25) if k != 20])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--evaluations", type=int, default=500_000)
    parser.add_argument("--violation", action="store_true", help="give only the sum of the failures")
    parser.add_argument(
        "--peer", choices=constraint_peers.SOLVERS, help="run this solver in place of Rookery"
    )
    arguments = parser.parse_intermixed_args()
    known = {
        row["name"]: row["best_known"] for row in csv.DictReader(arguments.table.read_text().splitlines())
    }
    run = evaluations_of_peer if arguments.peer else evaluations_to_solve
    solved = []
    for number in arguments.problems:
        name = f"g{number:02}"
        counts = [run(arguments, number, float(known[name]), seed + 1) for seed in range(arguments.seeds)]
        median = statistics.median(counts)
        solved += [median] if math.isfinite(median) else []
        print(f"{name} median {median:8.0f}  of", *(f"{count:.0f}" for count in counts), flush=True)
    typical = statistics.median(solved or [math.inf])
    print(f"{len(solved)} of {len(arguments.problems)} solved, in a median of {typical:.0f} evaluations")


if __name__ == "__main__":
    main()
