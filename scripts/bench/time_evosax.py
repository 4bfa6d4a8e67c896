#!/usr/bin/env python3
"""Times evosax's swarm and its CMA-ES beside Rookery's, on one device. Its compiling is not counted."""

import argparse
import math
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import program
import swarms
from evosax.algorithms import CMA_ES, PSO

TARGET = 1e-8
MOST_SECONDS = 12


class Search:
    """Each call makes many generations in one compiled loop, which updates the state in place."""

    def __init__(
        self, algorithm: Any, params: Any, objective: Callable[[Any], Any], generations: int, unroll: int = 1
    ) -> None:
        def generation(state: Any, key: Any) -> tuple[Any, None]:
            points, state = algorithm.ask(key, state, params)
            return algorithm.tell(key, points, objective(points), state, params)[0], None

        def loop(state: Any, key: Any) -> tuple[Any, Any]:
            keys = jax.random.split(key, generations + 1)
            return jax.lax.scan(generation, state, keys[1:], unroll=unroll)[0], keys[0]

        self.loop = jax.jit(loop, donate_argnums=0)

    def start(self, state: Any) -> None:
        """The loop may overwrite only arrays of its own, and would be compiled again for a weak type."""
        self.state = jax.tree.map(lambda leaf: jnp.array(leaf, jnp.result_type(leaf)), state)
        self.key = jax.random.key(1)

    def advance(self) -> None:
        self.state, self.key = self.loop(self.state, self.key)

    def best(self) -> float:
        return float(self.state.best_fitness)


def rastrigin(points: Any) -> Any:
    return (points**2 + 10 - 10 * jnp.cos(2 * math.pi * points)).sum(axis=1)


def swarm_seconds(particles: int, dimensions: int, unroll: int) -> float:
    swarm = PSO(population_size=particles, solution=jnp.zeros(dimensions))
    params = swarm.default_params.replace(
        inertia_coeff=swarms.INERTIA, cognitive_coeff=swarms.PULL, social_coeff=swarms.PULL
    )
    iterations = 2000 if particles * dimensions < 10**7 else 50
    search = Search(swarm, params, rastrigin, iterations, unroll)
    key = jax.random.key(0)
    points = jax.random.uniform(key, (particles, dimensions), minval=-swarms.BOUND, maxval=swarms.BOUND)
    search.start(swarm.init(key, points, rastrigin(points), params))
    return swarms.seconds_of_a_call(search.advance, search.best) / iterations


def cma_seconds(dimensions: int, population: int) -> float:
    """Returns the time to the target on a rotated ellipsoid of condition 1e6, or infinity if it is missed."""
    random = np.random.default_rng(1)
    axes = np.linalg.qr(random.standard_normal((dimensions, dimensions))).Q * np.logspace(0, 3, dimensions)
    centre = random.uniform(-4, 4, dimensions)
    strategy = CMA_ES(population_size=population, solution=jnp.zeros(dimensions))
    params = strategy.default_params.replace(std_init=2.0)
    search = Search(strategy, params, lambda points: jnp.square((points - centre) @ axes).sum(axis=1), 50)
    first = strategy.init(jax.random.key(0), jnp.zeros(dimensions), params)

    # The first calls compile.
    search.start(first)
    search.advance()
    search.advance()
    search.best()

    search.start(first)
    began = time.perf_counter()
    while time.perf_counter() < began + MOST_SECONDS:
        search.advance()
        if search.best() <= TARGET:
            return time.perf_counter() - began
    return math.inf


def time_swarms(arguments: argparse.Namespace) -> None:
    def seconds_by_mode(particles: int, dimensions: int) -> dict[str, float]:
        return {f"unrolled by {n}": swarm_seconds(particles, dimensions, n) for n in (1, 10)}

    swarms.compare("evosax", seconds_by_mode, arguments)


def time_cma(arguments: argparse.Namespace) -> None:
    jax.config.update("jax_enable_x64", True)
    words = (
        f"problem.name=bbob-f10 algorithm.name=cma stop.error={TARGET} stop.seconds={MOST_SECONDS}".split()
    )
    for dimensions in map(int, arguments.sizes or ["40", "100"]):
        theirs, population = min((cma_seconds(dimensions, size), size) for size in (256, 2048, 8192))
        settings = [*words, f"problem.dimensions={dimensions}", f"compute.backend={arguments.device}"]
        runs = [program.solve(arguments.program, *settings, f"seed={seed}") for seed in (1, 2, 3)]
        ours = statistics.median(run["solve_seconds"] if run["error"] <= TARGET else math.inf for run in runs)
        times = f"evosax {theirs:.3f} s with {population} samples; Rookery {ours:.3f} s"
        print(f"{dimensions} dimensions: {times}: {theirs / ours:.1f} times as fast", flush=True)


def main() -> None:
    benchmarks = {"pso": time_swarms, "cma": time_cma}
    parser = swarms.peer_parser(__doc__, benchmarks, "dimensions for cma")
    parser.add_argument("--graphs", action="store_true", help="have XLA make the loop a CUDA graph")
    arguments = parser.parse_intermixed_args()
    # JAX would otherwise take the memory that Rookery needs.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    if arguments.graphs:
        os.environ["XLA_FLAGS"] = (
            "--xla_gpu_graph_min_graph_size=1 --xla_gpu_enable_command_buffer=FUSION,CONDITIONAL,WHILE"
        )
    jax.config.update("jax_platforms", arguments.device)
    benchmarks[arguments.algorithm](arguments)


if __name__ == "__main__":
    main()
