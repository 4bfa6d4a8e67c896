#!/usr/bin/env python3
"""Runs `cooperative`, with its defaults, on a million dimensions and on the CEC 2008 functions."""

import argparse
from pathlib import Path

import program

CEC_BOUNDS = {
    "sphere": 100,
    "rastrigin": 5,
    "griewank": 600,
    "ackley": 32,
    "schwefel221": 100,
    "rosenbrock": 100,
}


def cases(data: Path) -> dict[str, str]:
    found = {}
    for name, target in {"sphere": 1e-2, "rastrigin": 1e-2, "ackley": 1e-6, "griewank": 1e-6}.items():
        found[f"1e6_{name}"] = (
            f"problem.name={name} problem.dimensions=1e6 problem.shift=random stop.target={target}"
        )
    found["1e8_rastrigin"] = (
        "problem.name=rastrigin problem.dimensions=1e8 problem.shift=random stop.target=1"
    )
    for name, bound in CEC_BOUNDS.items():
        shift = data / "cec2008" / f"{name.removesuffix('221')}_shift.txt"
        box = f"problem.dimensions=1000 problem.lower={-bound} problem.upper={bound} problem.shift={shift}"
        found[f"cec_{name}"] = f"problem.name={name} {box} stop.evaluations=5e6 stop.target=1e-8"
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds cec2008/, with no space in its path")
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.backend=cpu")
    parser.add_argument("--program", default=program.DEFAULT)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", default="", help="the start of the names of the cases to run")
    arguments = parser.parse_intermixed_args()
    for name, settings in cases(arguments.data).items():
        if not name.startswith(arguments.only):
            continue
        cells = []
        for seed in range(1, arguments.seeds + 1):
            words = f"{settings} algorithm.name=cooperative stop.seconds=180 seed={seed}".split()
            result = program.solve(arguments.program, *words, *arguments.settings)
            cells.append(
                f"{result['error']:.2g} in {result['solve_seconds']:.3f} s, {result['evaluations']} ev."
            )
        print(f"{name:17}" + "".join(f"{cell:36}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
