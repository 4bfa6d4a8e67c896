#!/usr/bin/env python3
"""Measures what a delay on every collective costs short epochs, without and with islands.lag."""

import argparse
import os
import shlex
import statistics

import program

INTERVAL = 40
PROBLEM = (
    f"problem.name=rastrigin problem.shift=random algorithm.population=32 islands.interval={INTERVAL}"
    " compute.backend=cpu compute.threads=1"
)


def epoch_seconds(
    arguments: argparse.Namespace, ranks: int, dimensions: int, lag: int, delay: float
) -> float:
    os.environ["ROOKERY_COLLECTIVE_DELAY"] = str(delay)
    result = program.solve(
        arguments.program,
        *PROBLEM.split(),
        f"problem.dimensions={dimensions}",
        f"islands.count={2 * ranks}",
        f"islands.lag={lag}",
        f"stop.iterations={arguments.epochs * INTERVAL}",
        *arguments.settings,
        launcher=shlex.split(arguments.launcher.format(ranks=ranks)),
    )
    return float(result["solve_seconds"] / arguments.epochs)


def fitting_dimensions(arguments: argparse.Namespace) -> int:
    """Returns the dimensions at which one rank by itself takes the time that was asked for an epoch."""
    dimensions = 200
    for _ in range(3):
        seconds = min(epoch_seconds(arguments, 1, dimensions, 0, 0) for _ in range(2))
        dimensions = max(round(dimensions * arguments.epoch / seconds), 1)
    return dimensions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as islands.topology=ring")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--launcher", default="mpirun --oversubscribe --bind-to none -np {ranks}")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--delay", type=float, default=0.001, help="seconds added to every collective")
    parser.add_argument("--epoch", type=float, default=0.002, help="seconds that an epoch should take")
    parser.add_argument("--epochs", type=int, default=500)
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_intermixed_args()

    load = os.getloadavg()[0]
    dimensions = fitting_dimensions(arguments)
    cases = [(lag, delay) for lag in (0, 1) for delay in (0, arguments.delay)]
    times: dict[tuple[int, float], list[float]] = {case: [] for case in cases}
    # The cases take turns, so that a change in the machine's load falls on all of them.
    for _ in range(arguments.repeats):
        for case in cases:
            times[case].append(1000 * epoch_seconds(arguments, arguments.ranks, dimensions, *case))

    print(f"{arguments.ranks} ranks, {dimensions} dimensions, a load of {load:.1f} on {os.cpu_count()} cores")
    print("lag  delay (ms)  median epoch (ms)  range (ms)     against no delay")
    for (lag, delay), each in times.items():
        median = statistics.median(each)
        cost = 100 * (median / statistics.median(times[lag, 0]) - 1)
        spread = f"{min(each):.2f} to {max(each):.2f}"
        print(f"{lag:3}  {1000 * delay:10.2f}  {median:17.3f}  {spread:13}  {cost:+.1f} %")
    if statistics.median(times[1, 0]) > 1.25 * 1000 * arguments.epoch:
        print("The epochs took much longer than was asked, so each rank probably had no core to itself.")


if __name__ == "__main__":
    main()
