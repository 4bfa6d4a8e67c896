"""Calls a function on a traced array, and checks the objective file that comes of it."""

import contextlib
import functools
import threading
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .._errors import TraceError
from .._functions import Objective
from .._types import Array, Function
from . import arrays, graph
from .forms import file_of_objectives, objective_file
from .traced import Traced, holds_traced, lifted
from .writer import Writer

MOST_LINES = 50_000
CONVERTERS = ("array", "asarray", "asanyarray", "ascontiguousarray")
# Given a list, these would compare its items or make plain numbers of them.
FOLDS = ("max", "min", "amax", "amin", "mean", "var", "std")
tracing_lock = threading.RLock()


@contextlib.contextmanager
def converters_that_keep_traces() -> Iterator[None]:
    """np.asarray(x) and np.max([a, b]) have no protocol to answer, so they are wrapped during a trace."""

    def convert(value: Traced, dtype: Any = None, *, ndmin: int = 0, **layout: Any) -> Traced:
        value = value.reshape((1,) * (ndmin - value.ndim) + value.shape)
        return value if dtype is None else value.astype(dtype)

    def route(original: Function, own: Function, *arguments: Any, **options: Any) -> Any:
        if arguments and holds_traced(arguments[0]):
            return own(Traced(lifted(arguments[0])), *arguments[1:], **options)
        return original(*arguments, **options)

    with tracing_lock, contextlib.ExitStack() as restore:
        for name in CONVERTERS + FOLDS:
            original = getattr(np, name)
            restore.callback(setattr, np, name, original)
            setattr(np, name, functools.partial(route, original, original if name in FOLDS else convert))
        yield


def at_users_line(error: Exception) -> TraceError:
    ours = Path(__file__).parents[1]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if ours not in Path(frame.filename).parents
    ]
    # The user's line calls into an installed package, unless the function itself is from one.
    frames = frames[:1] + [
        frame for frame in frames if Path(np.__file__).parents[1] not in Path(frame.filename).parents
    ]
    # NumPy hides the cause when an array's element cannot be set.
    cause = next((one for one in (error.__cause__, error) if isinstance(one, TraceError)), error)
    if not frames:
        return TraceError(f"jit cannot trace the function: {cause}")
    return TraceError(
        f"jit cannot trace {frames[-1].filename}:{frames[-1].lineno}: {cause}\n    {frames[-1].line}"
    )


@dataclass
class Trace:
    source: str
    table: Array | None
    objective: Objective

    def check(self, points: Array, scores: Array, tolerance: float, is_single: bool) -> None:
        """Each row of `scores` is the compiled file's values and violation at one of the points.

        `tolerance` says how nearly an equality must hold.
        """
        with np.errstate(all="ignore"):
            expected = np.array([self._score(point, tolerance) for point in points])
            # A run scores a point as the worst if either of its numbers is not finite.
            is_finite = np.isfinite(expected.astype(np.float32 if is_single else float)).all(axis=1)
        sizes = abs(expected[is_finite]).max(axis=0, initial=0)
        allowed = 1e-3 * sizes + 1e-5 if is_single else 1e-8 * sizes + 1e-12
        for point, wanted, found, counts in zip(points, expected, scores, is_finite, strict=True):
            if not ((abs(found - wanted) <= allowed).all() if counts else not np.isfinite(found).all()):
                raise TraceError(
                    f"the traced function disagrees with fun at {point}: its value and violation are "
                    f"{found}, and fun gives {wanted}. It may use random numbers, or change an array through "
                    "a view"
                )

    def _score(self, point: Array, tolerance: float) -> list[float]:
        values, excesses = np.split(np.atleast_1d(self.objective(point.copy())), [self.objective.value_count])
        inequalities = self.objective.constraints.inequalities if self.objective.constraints else 0
        failures = [*excesses[:inequalities], *(abs(h) - tolerance for h in excesses[inequalities:])]
        return [*values, np.maximum(failures, 0).sum()]


def trace(objective: Objective, sample: Array) -> Trace:
    with np.errstate(all="ignore"):
        objective(sample.copy())  # A fault of the function's own is raised as it is.
    x = Traced(arrays.coordinates(len(sample)))
    writer = Writer()
    try:
        with converters_that_keep_traces():
            returned = lifted(objective.function(x.copy(), *objective.arguments))
            values = arrays.reshaped(returned, () if objective.value_count == 1 else (objective.value_count,))
            excesses = objective.constraints.excesses(x) if objective.constraints else ([], [])
        constraints = [
            (method, lifted(one))
            for method, all_of_a_kind in zip(("at_most", "equal"), excesses, strict=True)
            for one in all_of_a_kind
            if one.size > 0
        ]
        if objective.value_count == 1:
            source = objective_file(graph.as_real(values.at(())), constraints, len(sample), writer)
        else:
            roots = [graph.as_real(values.at((graph.affine(k),))) for k in range(objective.value_count)]
            source = file_of_objectives(roots, constraints, writer)
    except RecursionError:
        raise TraceError("jit cannot trace the function: it chains too many operations on arrays") from None
    except Exception as error:
        raise at_users_line(error).with_traceback(error.__traceback__) from None
    if source.count("\n") > MOST_LINES:
        raise TraceError(
            f"the traced function has over {MOST_LINES} statements, since Python's loops are written out "
            "in full; use operations on whole arrays"
        )
    return Trace(source, writer.table(), objective)
