#!/usr/bin/env python3
"""Times an iteration of `cuckoo` on the GPU and on one CPU thread: shifted Rastrigin, with full islands."""

import argparse

import program

SIZES = [(1, 1024, 100), (1, 16384, 4096), (1, 5000, 5000), (512, 20, 30)]


def iteration_seconds(path: str, settings: list[str], seconds: float) -> float:
    """The seeding is timed apart, and taken off."""
    start = program.solve(path, *settings, "stop.iterations=0")
    result = program.solve(path, *settings, f"stop.seconds={seconds}")
    return float((result["solve_seconds"] - start["solve_seconds"]) / result["iterations"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", help="KEY=VALUE overrides, such as compute.precision=single")
    parser.add_argument("--program", default=program.DEFAULT)
    arguments = parser.parse_intermixed_args()
    for islands, cuckoos, dimensions in SIZES:
        settings = [
            *"algorithm.name=cuckoo problem.name=rastrigin problem.shift=random".split(),
            f"islands.count={islands}",
            *f"algorithm.population={cuckoos} algorithm.first_population={cuckoos}".split(),
            f"problem.dimensions={dimensions}",
            *arguments.settings,
        ]
        gpu = iteration_seconds(arguments.program, [*settings, "compute.backend=cuda"], 0.5)
        cpu = iteration_seconds(arguments.program, [*settings, "compute.backend=cpu", "compute.threads=1"], 4)
        times = f"GPU {1e6 * gpu:.1f} us, one thread {1e6 * cpu:.0f} us: {cpu / gpu:.0f} times as fast"
        print(f"{islands} x {cuckoos} x {dimensions}: {times}", flush=True)


if __name__ == "__main__":
    main()
