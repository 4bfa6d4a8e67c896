"""The ways in which a Python function is called: by the point, through a map, and by the batch."""

import numbers
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._constraints import Constraints
from ._errors import InputError
from ._types import Array, Function, as_array

SEVERAL = "For several objectives, name them in options['problem.objectives']"


def as_value(returned: Any) -> float:
    """Takes a number, or an array or a tensor that holds one."""
    try:
        value: Any = as_array(returned) if isinstance(returned, np.ndarray) else returned
        value = value.item() if hasattr(value, "item") else value
        if isinstance(value, list | tuple) and len(value) == 1:
            return as_value(value[0])
        if not isinstance(value, str | bytes):
            return float(value)
    except (TypeError, ValueError, RuntimeError):
        pass
    if getattr(returned, "shape", ()) != ():
        raise InputError(
            f"fun must return one number, but it returned an array of the shape {tuple(returned.shape)}. "
            "For a function that scores many points at once, pass batch=True. " + SEVERAL
        )
    advice = f". {SEVERAL}" if isinstance(returned, list | tuple) else ""
    raise InputError(f"fun must return one real number, but it returned {returned!r:.200}{advice}")


def as_values(returned: Any, count: int) -> Array:
    """Takes a list, an array or a tensor with a number for each objective."""
    parts = returned if isinstance(returned, list | tuple) else np.ravel(as_array(returned))
    if len(parts) != count:
        raise InputError(
            f"fun must return a number for each of the {count} objectives, not {returned!r:.200}"
        )
    return np.array([as_value(part) for part in parts])


def as_rows(returned: Any, count: int, width: int, giver: str) -> Array:
    rows = as_array(returned)
    if rows.dtype.kind not in "biuf" and not (
        rows.dtype.kind == "O" and all(isinstance(cell, numbers.Real) for cell in rows.flat)
    ):
        raise InputError(f"{giver} must give real numbers, not {returned!r:.200}")
    if rows.shape != (count, width) and not (width == 1 and rows.size == count and rows.ndim <= 1):
        wanted = (count,) if width == 1 else (count, width)
        raise InputError(f"{giver} must give the shape {wanted} for these points, not {rows.shape}")
    return np.ascontiguousarray(rows, float).reshape(count, width)


@dataclass
class Objective:
    """The user's function with its arguments and constraints. A worker process gets a copy."""

    function: Function
    arguments: tuple[Any, ...]
    constraints: Constraints | None
    value_count: int = 1

    @property
    def width(self) -> int:
        listed = self.constraints.inequalities + self.constraints.equalities if self.constraints else 0
        return self.value_count + listed

    def __call__(self, x: Array) -> float | Array:
        returned = self.function(x if self.constraints is None else x.copy(), *self.arguments)
        values = as_value(returned) if self.value_count == 1 else as_values(returned, self.value_count)
        return values if self.constraints is None else self.constraints.after(np.atleast_1d(values), x)

    def score_batch(self, points: Array) -> Array:
        given = points if self.constraints is None else points.copy()
        values = as_rows(self.function(given, *self.arguments), len(points), self.value_count, "fun")
        return values if self.constraints is None else self.constraints.after(values, points)


class HostFunction:
    """Scores rows of points. Each row of its result holds the values, and then the constraints."""

    # Otherwise the points come in runs that take a moment each, so that a time limit is kept.
    takes_whole_batches = True

    def __init__(self, score: Callable[[Array], Array], width: int) -> None:
        self._score = score
        self._width = width
        self._rows: list[Any] = []

    def __call__(self, points: Array) -> Array:
        return np.ascontiguousarray(self._score(points))

    def finished_rows(self) -> Array:
        """Returns the rows that the last call had finished when it raised an exception."""
        return np.array(self._rows, float).reshape(-1, self._width)


class PointByPoint(HostFunction):
    takes_whole_batches = False

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective.score_batch, objective.width)
        self._objective = objective

    def __call__(self, points: Array) -> Array:
        keep, function, arguments = self._rows.append, self._objective.function, self._objective.arguments
        for x in points:
            if self._width == 1:  # This spares a quick function two calls of ours.
                value = function(x, *arguments)
                keep(value if isinstance(value, float) else as_value(value))
            else:
                keep(self._objective(x))
        return self._take_rows()

    def _take_rows(self) -> Array:
        rows = self.finished_rows()
        self._rows.clear()
        return rows


class Mapped(PointByPoint):
    """`map_points` gives the objective's answer for each point, in order."""

    takes_whole_batches = True

    def __init__(self, objective: Objective, map_points: Callable[[Array], Iterable[Any]]) -> None:
        super().__init__(objective)
        self._map_points = map_points

    def __call__(self, points: Array) -> Array:
        self._rows.extend(self._map_points(points))
        if len(self._rows) != len(points):
            count = len(self._rows)
            self._rows.clear()
            raise InputError(f"workers has returned {count} answers for {len(points)} points")
        return self._take_rows()


@dataclass
class OnGpu:
    """Returns a batch's values as a DLPack capsule, and makes Rookery's stream wait for them."""

    function: Function
    arguments: tuple[Any, ...]

    def __call__(self, points: Any, stream: int) -> Any:
        values = self.function(points, *self.arguments)
        values = values.detach() if hasattr(values, "detach") else values
        cuda_device = 2
        if not hasattr(values, "__dlpack_device__") or values.__dlpack_device__()[0] != cuda_device:
            raise InputError(f"with batch='cuda', fun must return an array on the GPU, not {values!r:.200}")
        return values.__dlpack__(stream=stream)


class ValueAndGradient:
    """With `jac=True` one call gives both. A gradient is asked for just after its point has been scored."""

    MOST_KEPT = 64

    def __init__(self, function: Function) -> None:
        self._function = function
        self._gradients: dict[bytes, Any] = {}

    def __call__(self, x: Array, *arguments: Any) -> Any:
        key = x.tobytes()
        both = self._function(x, *arguments)
        if not (isinstance(both, tuple | list) and len(both) == 2):
            raise InputError(f"with jac=True, fun must return its value and its gradient, not {both!r:.200}")
        if len(self._gradients) >= self.MOST_KEPT:
            del self._gradients[next(iter(self._gradients))]
        self._gradients[key] = np.array(both[1])
        return both[0]

    def gradient(self, x: Array, *arguments: Any) -> Any:
        key = x.tobytes()
        if key not in self._gradients:
            self(x, *arguments)
        return self._gradients[key]


@dataclass
class Gradient:
    function: Function
    arguments: tuple[Any, ...]

    def __call__(self, x: Array) -> Array:
        return as_rows(np.ravel(self.function(x, *self.arguments)), len(x), 1, "jac")
