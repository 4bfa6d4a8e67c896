"""Reads bounds and integrality as SciPy has them."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._errors import InputError, RookeryWarning
from ._types import Array


@dataclass
class Space:
    lower: Array
    upper: Array
    integers: list[int]

    def keys(self) -> dict[str, Any]:
        sides = {"problem.lower": self.lower, "problem.upper": self.upper}
        keys: dict[str, Any] = {
            key: side[0] if (side == side[0]).all() else side for key, side in sides.items()
        }
        return keys | {"problem.dimensions": len(self.lower), "problem.integers": self.integers or None}

    def rounded(self, points: Array) -> Array:
        """Returns the points with whole values where those are required, and still within the bounds."""
        points, whole = points.copy(), self.integers
        lower, upper = self.lower[whole], self.upper[whole]
        given = points[..., whole]
        nearest = np.clip(np.rint(given), np.ceil(lower), np.floor(upper))
        points[..., whole] = np.where((lower <= given) & (given <= upper), nearest, given)
        return points

    def inner_point(self, keys: Mapping[str, Any]) -> Array:
        """Returns a point at which to try a function. It avoids the centre, where many are singular.

        A coordinate that the keys give a list of choices has the first of them.
        """
        shares = 0.3 + 0.4 * (np.arange(1, len(self.lower) + 1) * 0.6180339887 % 1)
        point = self.rounded(np.clip(self.lower * (1 - shares) + self.upper * shares, self.lower, self.upper))
        for i, name in zip(range(len(point)), np.ravel(keys.get("problem.names", ())), strict=False):
            for first in np.ravel(keys.get(f"problem.choices.{name}", ()))[:1]:
                point[i] = first if isinstance(first, np.number) else 0
        return point


def space_of(bounds: Any, integrality: Any = None) -> Space:
    rule = "bounds must be a (lower, upper) pair for each coordinate, or a scipy.optimize.Bounds"
    try:
        if hasattr(bounds, "lb"):
            pairs = np.column_stack(np.broadcast_arrays(bounds.lb, bounds.ub)).astype(float)
        else:
            pairs = np.array(list(bounds), float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{rule}: {error}") from None
    if pairs.ndim != 2 or pairs.shape[1] != 2 or len(pairs) == 0:
        raise InputError(f"{rule}, but their shape is {pairs.shape}")
    for fault, is_at_fault in (
        ("must be finite, since the whole box is searched", ~np.isfinite(pairs).all(axis=1)),
        ("must have the lower one first", pairs[:, 0] > pairs[:, 1]),
    ):
        if is_at_fault.any():
            i = int(is_at_fault.argmax())
            raise InputError(f"bounds {fault}, but coordinate {i} has ({pairs[i, 0]}, {pairs[i, 1]})")
    if (pairs[:, 0] == pairs[:, 1]).all():
        warnings.warn(
            "every coordinate is fixed by equal bounds, so there is nothing to search; bounds are a "
            "(lower, upper) pair for each coordinate, and list(zip(lowers, uppers)) makes those of two lists",
            RookeryWarning,
            stacklevel=3,
        )
    flags = np.asarray(False if integrality is None else integrality, bool)
    if flags.shape not in ((), (1,), (len(pairs),)):
        raise InputError(f"integrality has the shape {flags.shape}, but there are {len(pairs)} coordinates")
    return Space(pairs[:, 0], pairs[:, 1], [*map(int, np.flatnonzero(np.broadcast_to(flags, len(pairs))))])
