"""Reads constraints as SciPy has them, and turns them into inequalities g <= 0 and equalities h = 0."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._errors import InputError
from ._types import Array, Function, as_array


@dataclass
class Linear:
    matrix: Array

    def __call__(self, x: Any) -> Any:
        columns, count = self.matrix.shape[1], x.shape[-1]
        if columns != count:
            raise InputError(f"a linear constraint has {columns} columns, but there are {count} coordinates")
        return x @ self.matrix.T


@dataclass
class WithArguments:
    function: Function
    arguments: tuple[Any, ...]

    def __call__(self, x: Any) -> Any:
        return self.function(x, *self.arguments)


@dataclass
class ByColumns:
    """SciPy's `vectorized` gives a function a point in each column, and takes its results likewise."""

    function: Function

    def __call__(self, points: Array, *arguments: Any) -> Any:
        return np.transpose(self.function(points.T, *arguments))


def identity(x: Any) -> Any:
    return x


def function_and_limits(constraint: Any, by_columns: bool) -> tuple[Function, Any, Any]:
    def own(function: Function) -> Function:
        return ByColumns(function) if by_columns else function

    if isinstance(constraint, Mapping) and constraint.get("type") in ("eq", "ineq") and "fun" in constraint:
        function = WithArguments(constraint["fun"], tuple(constraint.get("args", ())))
        return own(function), 0, 0 if constraint["type"] == "eq" else np.inf
    if not (hasattr(constraint, "lb") and hasattr(constraint, "ub")):
        raise InputError(
            "a constraint must be a NonlinearConstraint, a LinearConstraint, Bounds, or a dictionary with "
            f"'fun' and a 'type' of 'eq' or 'ineq', not {constraint!r}"
        )
    if np.any(getattr(constraint, "keep_feasible", False)):
        raise InputError("keep_feasible cannot be honoured: fun is also called where constraints fail")
    if hasattr(constraint, "A"):
        matrix = constraint.A.toarray() if hasattr(constraint.A, "toarray") else constraint.A
        return Linear(np.atleast_2d(np.asarray(matrix, float))), constraint.lb, constraint.ub
    return own(constraint.fun) if hasattr(constraint, "fun") else identity, constraint.lb, constraint.ub


class Limits:
    """One constraint of SciPy's, which holds each of a function's results between two limits."""

    def __init__(self, function: Function, lower: Any, upper: Any, sample: Array) -> None:
        self.function = function
        self.count = int(np.size(function(sample.copy())))
        try:
            self.lower, self.upper = (
                np.broadcast_to(np.asarray(side, float), self.count) for side in (lower, upper)
            )
        except ValueError:
            raise InputError(
                f"a constraint gives {self.count} numbers, but its limits have the shapes "
                f"{np.shape(lower)} and {np.shape(upper)}"
            ) from None
        if not (self.lower <= self.upper).all():
            raise InputError(f"no number lies between a constraint's limits {self.lower} and {self.upper}")
        is_equality = self.lower == self.upper
        self.fixed = np.flatnonzero(is_equality)
        self.floored = np.flatnonzero(~is_equality & np.isfinite(self.lower))
        self.capped = np.flatnonzero(~is_equality & np.isfinite(self.upper))


class Constraints:
    """`sample` is a point, or a batch of one, at which each function is called to count its results."""

    def __init__(self, given: Any, sample: Array, by_columns: bool = False) -> None:
        self._all = [Limits(*function_and_limits(one, by_columns), sample) for one in listed(given)]
        self.inequalities = sum(len(one.floored) + len(one.capped) for one in self._all)
        self.equalities = sum(len(one.fixed) for one in self._all)

    def keys(self) -> dict[str, int | None]:
        return {
            "problem.inequalities": self.inequalities or None,
            "problem.equalities": self.equalities or None,
        }

    def excesses(self, x: Any) -> tuple[list[Any], list[Any]]:
        """Returns arrays of each g, and of each h. `x` may be a point, a batch, or a traced array."""
        inequalities, equalities = [], []
        for one in self._all:
            results = as_array(one.function(x.copy()))
            if results.size != one.count * (x.size // x.shape[-1]) or results.dtype.kind not in "biuf":
                raise InputError(
                    f"a constraint must give {one.count} numbers for each point, not {results!r}"
                )
            if x.ndim == 2 and results.ndim == 2 and len(results) != len(x):
                raise InputError(
                    f"a constraint must give a row for each point, not the shape {results.shape}"
                )
            results = results.reshape((*x.shape[:-1], one.count))
            inequalities.append(one.lower[one.floored] - results[..., one.floored])
            inequalities.append(results[..., one.capped] - one.upper[one.capped])
            equalities.append(results[..., one.fixed] - one.lower[one.fixed])
        return inequalities, equalities

    def after(self, values: Array, x: Array) -> Array:
        """Returns each point's values, followed by its constraints."""
        inequalities, equalities = self.excesses(x)
        return np.concatenate([values, *inequalities, *equalities], axis=-1)


def listed(constraints: Any) -> list[Any]:
    if constraints is None:
        return []
    return list(constraints) if isinstance(constraints, list | tuple) else [constraints]
