#!/usr/bin/env python3
"""Measures how busy a command's workers are kept, when their points take 0.05 to 1 s at random."""

import argparse
import json
import shlex
import sys
import tempfile
from pathlib import Path

import program

# Each worker keeps its own account of the time that it has slept.
WORKER = """
import os, random, sys, time
with open("slept-" + os.environ["ROOKERY_WORKER"], "w", buffering=1) as account:
    for line in sys.stdin:
        seconds = random.Random(line).uniform(0.05, 1)
        time.sleep(seconds)
        print(seconds, file=account)
        print(sum((float(word) - 1) ** 2 for word in line.split()), flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as seed=2")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--launcher", default="mpirun --oversubscribe --bind-to none -np 4")
    parser.add_argument("--workers", type=int, default=16)
    parser.add_argument("--algorithm", default="auto")
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        result = program.solve(
            arguments.program,
            "stop.evaluations=2000",
            *"problem.dimensions=6 problem.lower=-5 problem.upper=5".split(),
            f"problem.command={json.dumps([sys.executable, '-c', WORKER])}",
            f"problem.folder={folder}",
            f"problem.concurrency={arguments.workers}",
            f"algorithm.name={arguments.algorithm}",
            *arguments.settings,
            launcher=shlex.split(arguments.launcher),
        )
        slept = [float(word) for account in Path(folder).iterdir() for word in account.read_text().split()]
    seconds = result["solve_seconds"]
    busy = 100 * sum(slept) / (arguments.workers * seconds)
    print(f"{len(slept)} points in {seconds:.1f} s: {busy:.1f} % busy, best value {result['best_value']:.3g}")


if __name__ == "__main__":
    main()
