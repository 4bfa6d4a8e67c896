"""The swarm that `rookery bench` times, for the scripts that time it in other libraries."""

import argparse
import statistics
import time
from collections.abc import Callable, Collection

import program

SIZES = ["50x30", "1024x1000", "100000x50", "65536x1024", "256x1048576"]

# Rastrigin's usual box, and the constriction rule written with an inertia.
BOUND = 5.12
INERTIA = 0.7298
PULL = 1.49618


def seconds_of_a_call(call: Callable[[], object], wait: Callable[[], object]) -> float:
    """Returns the median of five spells of about 0.2 s. `wait` lets the device finish what is queued."""

    def spell(calls: int) -> float:
        wait()
        began = time.perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (time.perf_counter() - began) / calls

    spell(3)  # The first calls compile.
    calls = max(1, round(0.2 / spell(2)))
    return statistics.median(spell(calls) for _ in range(5))


def our_iteration_seconds(path: str, size: str, *words: object) -> float:
    return float(program.json_of(path, "bench", "--only", size, *words)["cases"][0]["seconds_per_iteration"])


def peer_parser(description: str, algorithms: Collection[str], other_sizes: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("algorithm", choices=algorithms)
    parser.add_argument("sizes", nargs="*", help=f"sizes of `rookery bench` for pso, and {other_sizes}")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--program", default=program.DEFAULT)
    return parser


def compare(
    peer: str, seconds_by_mode: Callable[[int, int], dict[str, float]], arguments: argparse.Namespace
) -> None:
    """Prints Rookery's iteration beside the peer's fastest mode, at each size."""
    settings = ["compute.precision=single", f"compute.backend={arguments.device}"]
    for size in arguments.sizes or SIZES:
        theirs = seconds_by_mode(*map(int, size.split("x")))
        ours = our_iteration_seconds(arguments.program, size, *settings)
        modes = ", ".join(f"{1e6 * seconds:.2f} us {mode}" for mode, seconds in theirs.items())
        ratio = min(theirs.values()) / ours
        print(f"{size}: {peer} {modes}; Rookery {1e6 * ours:.2f} us: {ratio:.2f} times as fast", flush=True)
