#!/usr/bin/env python3
"""Times pygmo's pso_gen beside Rookery's CPU back end: Rastrigin, 1024 x 1000, double, one thread."""

import argparse
import statistics
import time

import program
import pygmo
import swarms

POPULATION = 1024
DIMENSIONS = 1000


def pygmo_seconds(generations: int) -> float:
    population = pygmo.population(pygmo.rastrigin(DIMENSIONS), POPULATION, seed=1)
    algorithm = pygmo.algorithm(pygmo.pso_gen(gen=generations, neighb_type=2, neighb_param=2, seed=1))
    began = time.perf_counter()
    algorithm.evolve(population)
    return time.perf_counter() - began


def rookery_iteration(path: str) -> float:
    settings = ["compute.backend=cpu", "compute.threads=1", "compute.precision=double", "stop.seconds=2"]
    return swarms.our_iteration_seconds(path, f"{POPULATION}x{DIMENSIONS}", "--repeats", 1, *settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=program.DEFAULT)
    path = parser.parse_args().program
    theirs, ours = [], []
    for _ in range(3):
        # The difference of two runs leaves pygmo's set-up out of its time.
        theirs.append((pygmo_seconds(35) - pygmo_seconds(5)) / 30)
        ours.append(rookery_iteration(path))
    slow, fast = statistics.median(theirs), statistics.median(ours)
    print(f"pygmo {1e3 * slow:.1f} ms, Rookery {1e3 * fast:.2f} ms: {slow / fast:.1f} times as fast")


if __name__ == "__main__":
    main()
