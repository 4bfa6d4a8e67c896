#!/usr/bin/env python3
"""Times EvoX's swarm and its NSGA-II beside Rookery's, on one device and in single precision."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import evox
import swarms
import time_fronts
import torch
from evox.algorithms import NSGA2, PSO
from evox.problems.numerical import DTLZ2, Rastrigin
from evox.workflows import StdWorkflow

STEPS_IN_A_GRAPH = 50

# A larger swarm's iteration is so long that its launches cost nothing beside it.
MOST_COORDINATES_FOR_A_GRAPH = 1 << 26


def is_on_gpu() -> bool:
    return bool(torch.get_default_device().type == "cuda")


def wait() -> None:
    if is_on_gpu():
        torch.cuda.synchronize()


def started(algorithm: Any, problem: Any) -> Any:
    """Each size is compiled afresh, so that none gets code for changing shapes."""
    torch.compiler.reset()
    workflow = StdWorkflow(algorithm, problem)
    workflow.init_step()
    return workflow


def steps_in_place(algorithm: Any, step: Callable[[], object]) -> Callable[[], None]:
    """A step puts its results in new tensors, but a graph must leave them where it will next read them."""
    homes = {name: tensor.clone() for name, tensor in algorithm.named_buffers()}
    for name, home in homes.items():
        setattr(algorithm, name, home)

    def steps() -> None:
        for _ in range(STEPS_IN_A_GRAPH):
            step()
        for name, home in homes.items():
            setattr(algorithm, name, home.copy_(getattr(algorithm, name)))

    return steps


def as_graph(work: Callable[[], None]) -> Any:
    work()  # Nothing may be compiled during a capture.
    wait()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return graph


def swarm_seconds(particles: int, dimensions: int) -> dict[str, float]:
    corner = torch.full((dimensions,), swarms.BOUND)
    swarm = PSO(particles, -corner, corner, w=swarms.INERTIA, phi_p=swarms.PULL, phi_g=swarms.PULL)
    workflow = started(swarm, Rastrigin())
    seconds = {"eager": swarms.seconds_of_a_call(workflow.step, wait)}
    step = evox.compile(workflow.step, dynamic=False)
    seconds["compiled"] = swarms.seconds_of_a_call(step, wait)
    if is_on_gpu() and particles * dimensions <= MOST_COORDINATES_FOR_A_GRAPH:
        graph = as_graph(steps_in_place(workflow.algorithm, step))
        seconds["as a graph"] = swarms.seconds_of_a_call(graph.replay, wait) / STEPS_IN_A_GRAPH
    return seconds


def generation_seconds(members: int) -> float:
    """Generations 11 to 60 are timed, as they are for Rookery."""
    workflow = started(NSGA2(members, 3, torch.zeros(12), torch.ones(12)), DTLZ2(d=12, m=3))
    step = evox.compile(workflow.step)

    def time_after(generations: int) -> float:
        for _ in range(generations):
            step()
        wait()
        return time.perf_counter()

    began = time_after(10)
    return (time_after(50) - began) / 50


def time_swarms(arguments: argparse.Namespace) -> None:
    def seconds_by_mode(particles: int, dimensions: int) -> dict[str, float]:
        seconds = swarm_seconds(particles, dimensions)
        torch.cuda.empty_cache()  # Rookery needs the memory next.
        return seconds

    swarms.compare("EvoX", seconds_by_mode, arguments)


def time_nsga2(arguments: argparse.Namespace) -> None:
    settings = [f"compute.backend={arguments.device}", "compute.precision=single"]
    for members in map(int, arguments.sizes or ["1000", "10000"]):
        theirs = generation_seconds(members)
        ours = time_fronts.our_generation_seconds(arguments.program, members, settings, repeats=3)
        times = f"EvoX {1e3 * theirs:.3f} ms compiled; Rookery {1e3 * ours:.3f} ms"
        print(f"{members} members: {times}: {theirs / ours:.1f} times as fast", flush=True)


def main() -> None:
    benchmarks = {"pso": time_swarms, "nsga2": time_nsga2}
    arguments = swarms.peer_parser(__doc__, benchmarks, "members for nsga2").parse_intermixed_args()
    torch.set_default_device(arguments.device)
    torch.set_grad_enabled(False)
    torch.manual_seed(1)
    benchmarks[arguments.algorithm](arguments)


if __name__ == "__main__":
    main()
