"""The processes that call a Python function when `workers` is a count."""

import math
import signal
import time
from collections.abc import Iterator
from typing import Any

from ._functions import Objective
from ._types import Array

objective_of_worker: list[Objective] = []


def start_worker(objective: Objective) -> None:
    # Ctrl-C reaches the whole process group, and the parent ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    objective_of_worker[:] = [objective]


def score_in_worker(x: Array) -> float | Array:
    return objective_of_worker[0](x)


class Workers:
    """Processes that each hold the objective. They end with the `with` block, even if they are busy."""

    # Several chunks even out slow points, but passing them costs more than a quick function does.
    CHUNKS_FOR_EACH = 4
    QUICK_BATCH_SECONDS = 0.02

    def __init__(self, objective: Objective, count: int) -> None:
        from concurrent.futures import ProcessPoolExecutor

        self._count = count
        self._is_quick = False
        self._pool = ProcessPoolExecutor(count, initializer=start_worker, initargs=(objective,))

    def __call__(self, points: Array) -> Iterator[Any]:
        chunks = self._count * (1 if self._is_quick else self.CHUNKS_FOR_EACH)
        start = time.monotonic()
        yield from self._pool.map(score_in_worker, points, chunksize=math.ceil(len(points) / chunks))
        self._is_quick = time.monotonic() - start < self.QUICK_BATCH_SECONDS

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        # The pool has no public way to end a busy worker before Python 3.14.
        for process in list(self._pool._processes.values()):
            process.terminate()
        self._pool.shutdown(cancel_futures=True)
