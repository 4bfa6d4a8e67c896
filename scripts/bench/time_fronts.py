#!/usr/bin/env python3
"""Measures the quality of fronts by their IGD, and the time of a generation of `nsga2`."""

import argparse
import itertools
import math
import statistics
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import program


@dataclass
class Case:
    name: str
    objectives: int
    dimensions: int
    evaluations: int

    @property
    def members(self) -> int:
        return 100 if self.objectives == 2 else 92


USUAL = [
    Case("zdt1", 2, 30, 25_000),
    Case("zdt4", 2, 10, 25_000),
    Case("dtlz1", 3, 7, 36_800),
    Case("dtlz2", 3, 12, 23_000),
    Case("wfg4", 3, 24, 36_800),
]
# No default was tuned on these. docs/fronts.md says which had a part in the design.
OTHERS = [
    Case("zdt2", 2, 30, 25_000),
    Case("zdt3", 2, 30, 25_000),
    Case("zdt6", 2, 10, 25_000),
    Case("dtlz3", 3, 12, 92_000),
    Case("dtlz4", 3, 12, 23_000),
    Case("dtlz5", 3, 12, 23_000),
    Case("dtlz7", 3, 22, 23_000),
    Case("dtlz2", 5, 14, 46_000),
]


def lattice(objectives: int) -> Any:
    """Das and Dennis's points on the unit simplex: 5050 of them for three objectives."""
    divisions = 99 if objectives == 3 else 16
    end = divisions + objectives - 1
    bars = np.array([(-1, *some, end) for some in itertools.combinations(range(end), objectives - 1)])
    return (np.diff(bars) - 1) / divisions


def on_steps(values: Any) -> Any:
    """Says which values are less than all before them."""
    return values <= np.minimum.accumulate(values)


def true_front(case: Case) -> Any:
    steps = np.linspace(0.2807753191 if case.name == "zdt6" else 0, 1, 1000)
    if case.name.startswith("zdt"):
        second = 1 - (steps**2 if case.name in ("zdt2", "zdt6") else np.sqrt(steps))
        second -= steps * np.sin(10 * math.pi * steps) * (case.name == "zdt3")
        return np.column_stack([steps, second])[on_steps(second)]
    if case.name == "dtlz5":
        flat = np.cos(math.pi / 2 * steps) / math.sqrt(2)
        return np.column_stack([flat, flat, np.sin(math.pi / 2 * steps)])
    if case.name == "dtlz7":
        steps = steps[::7]
        drops = -steps * (1 + np.sin(3 * math.pi * steps))
        pairs = itertools.product(np.flatnonzero(on_steps(drops)), repeat=2)
        return np.array([(steps[i], steps[j], 6 + drops[i] + drops[j]) for i, j in pairs])
    points = lattice(case.objectives)
    if case.name == "dtlz1":
        return points / 2
    return points / np.linalg.norm(points, axis=1)[:, None] * ([2, 4, 6] if case.name == "wfg4" else 1)


def igd(found: Any, wanted: Any) -> float:
    return float(np.linalg.norm(wanted[:, None] - np.array(found), axis=2).min(axis=1).mean())


def our_front(arguments: argparse.Namespace, case: Case, algorithm: str, seed: int) -> Any:
    one_island = [] if algorithm == "auto" else ["islands.count=1", f"algorithm.population={case.members}"]
    problem = (
        f"problem.name={case.name} problem.objectives={case.objectives} problem.dimensions={case.dimensions}"
    )
    search = f"algorithm.name={algorithm} stop.evaluations={case.evaluations} output.front={case.members}"
    words = [*problem.split(), *search.split(), f"seed={seed}", *one_island, *arguments.settings]
    return program.solve(arguments.program, *words)["front"]["values"]


def pymoo_run(case: Case, algorithm: Any, seed: int) -> Any:
    from pymoo.problems import get_problem

    size = {} if case.name.startswith("zdt") else {"n_obj": case.objectives}
    problem = get_problem(case.name, n_var=case.dimensions, **size)
    return algorithm.setup(problem, termination=("n_eval", case.evaluations), seed=seed)


def pymoo_front(case: Case, name: str, seed: int) -> Any:
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.algorithms.moo.nsga3 import NSGA3
    from pymoo.util.ref_dirs import get_reference_directions

    divisions = {2: 99, 3: 12, 5: 4}[case.objectives]
    directions = get_reference_directions("das-dennis", case.objectives, n_partitions=divisions)
    algorithm = NSGA2(case.members) if name == "pymoo-nsga2" else NSGA3(directions, case.members)
    return pymoo_run(case, algorithm, seed).run().F


def measure_quality(arguments: argparse.Namespace) -> None:
    names = arguments.algorithms.split(",")
    print(f"median IGD over {arguments.seeds} seeds\n{'':<12}", *(f"{name:>12}" for name in names))
    for case in OTHERS if arguments.others else USUAL:
        wanted = true_front(case)
        medians = []
        for name in names:
            fronts = (
                pymoo_front(case, name, seed)
                if name.startswith("pymoo")
                else our_front(arguments, case, name, seed)
                for seed in range(1, arguments.seeds + 1)
            )
            medians.append(statistics.median(igd(front, wanted) for front in fronts))
        print(f"{case.name:<7}{case.objectives:<5}", *(f"{one:>12.5f}" for one in medians), flush=True)


def our_generation_seconds(path: str, members: int, settings: list[str], repeats: int) -> float:
    """Generations 11 to 60 are timed, as the difference of two runs. The fastest of each counts."""
    words = f"problem.name=dtlz2 algorithm.name=nsga2 islands.count=1 algorithm.population={members}".split()

    def seconds(generations: int) -> float:
        runs = (
            program.solve(path, *words, f"stop.iterations={generations}", *settings) for _ in range(repeats)
        )
        return float(min(run["solve_seconds"] for run in runs))

    return (seconds(60) - seconds(10)) / 50


def pymoo_generation_seconds(members: int) -> float:
    """It is slow, so only generations 11 to 15 are timed."""
    from pymoo.algorithms.moo.nsga2 import NSGA2

    run = pymoo_run(Case("dtlz2", 3, 12, 100 * members), NSGA2(members, eliminate_duplicates=False), 1)
    for _ in range(11):
        run.next()
    start = time.process_time()
    for _ in range(5):
        run.next()
    return (time.process_time() - start) / 5


def measure_speed(arguments: argparse.Namespace) -> None:
    for members in map(int, arguments.members.split(",")):
        ours = our_generation_seconds(arguments.program, members, arguments.settings, arguments.repeats)
        line = f"{members} members: {1e3 * ours:.3f} ms a generation"
        if arguments.pymoo:
            line += f", and pymoo {1e3 * pymoo_generation_seconds(members):.0f} ms"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["quality", "speed"])
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.precision=single")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--algorithms", default="nsga2,nsga3,auto", help="also pymoo-nsga2 and pymoo-nsga3")
    parser.add_argument("--others", action="store_true", help="take eight other problems")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--members", default="1000,10000,100000,1000000", help="the populations to time")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--pymoo", action="store_true", help="time pymoo's NSGA-II too")
    arguments = parser.parse_intermixed_args()
    (measure_quality if arguments.measure == "quality" else measure_speed)(arguments)


if __name__ == "__main__":
    main()
