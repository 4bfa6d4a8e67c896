"""Fits a formula to data."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._display import Display
from ._errors import InputError, RookeryWarning
from ._job import Job, flattened
from ._result import Result
from ._scipy import seed_of, step_callback
from ._solving import solve
from ._tables import columns_of
from ._types import Function, Options

SIGMA_COLUMN = "given sigma"


def fit(
    formula: str,
    data: Any,
    *,
    bounds: Mapping[str, tuple[float | None, float | None]] | None = None,
    sigma: Any = None,
    loss: str | None = None,
    method: str = "auto",
    callback: Function | None = None,
    seed: Any = 1,
    comm: Any = None,
    options: Options | None = None,
    disp: bool | None = None,
    overwrite: bool = False,
) -> Result:
    """Fits a formula by least squares. It needs no starting values.

    Args:
        formula: A model such as `"y = a * exp(-b * t)"`. Names that are columns are data, and the others are
            parameters.
        data: A dictionary of columns, a DataFrame, a structured array, or the path of a table.
        bounds: A (lower, upper) pair for any parameter, by name. Either may be None.
        sigma: Each row's standard deviation, or the name of the column that holds it.
        loss: "soft-l1", "huber" or "cauchy", to give outliers less weight.

    The other arguments are those of `minimize`.

    Returns:
        A result whose `parameters` and `standard_errors` are dictionaries by name. An error is NaN where the
        data do not determine the parameter, and `warnings` then says so. Each of the `warnings` is also
        issued as a `RookeryWarning`.

    Raises:
        InputError: An argument is at fault, as when a column that the formula reads has a word among its
            numbers.
    """
    if not isinstance(formula, str):
        raise InputError(f"the formula must be text, such as 'y = a * exp(-b * t)', not {formula!r:.200}")
    if np.ndim(sigma) > 0:
        if (columns := columns_of(data)) is None:
            raise InputError("sigma must name a column, unless the data is a dictionary or a DataFrame")
        data, sigma = columns | {SIGMA_COLUMN: sigma}, SIGMA_COLUMN
    job = Job(Display(disp), comm, overwrite, callback=step_callback(callback))
    job.set({"algorithm.name": method, "seed": seed_of(seed)})
    job.set({"problem": {"formula": formula, "sigma": sigma, "loss": loss}})
    if bounds is not None and not isinstance(bounds, Mapping):
        raise InputError("bounds must name their parameters, as in {'rate': (0, None)}")
    for name, pair in (bounds or {}).items():
        if np.array(pair, object).shape != (2,):
            raise InputError(f"the bounds of {name} must be a (lower, upper) pair, not {pair!r}")
        for side, bound, endless in zip(("lower", "upper"), pair, (-np.inf, np.inf), strict=True):
            job.set({f"problem.{side}.{name}": None if bound == endless else bound})
    job.set({"problem.data": data, **dict(flattened(options or {}))})
    result = solve(job)
    for warning in result.warnings:
        warnings.warn(warning, RookeryWarning, stacklevel=2)
    return result
