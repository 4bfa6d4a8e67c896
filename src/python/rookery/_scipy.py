"""The keywords and the callback of scipy.optimize.differential_evolution."""

import inspect
import math
import numbers
import warnings
from typing import Any

import numpy as np

from ._errors import InputError, RookeryWarning
from ._job import StepCallback, as_starts
from ._result import Result, progress_of
from ._space import Space
from ._types import Array, Function

KEYWORDS = {
    "atol",
    "init",
    "maxiter",
    "mutation",
    "polish",
    "popsize",
    "recombination",
    "rng",
    "strategy",
    "tol",
    "updating",
}
POSITIONAL = ("strategy", "maxiter", "popsize", "tol", "mutation", "recombination", "rng")
USUAL_TOLERANCE = 0.01


def by_name(positional: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    """Names the arguments that follow `args`, and adds them to the keywords."""
    if len(positional) > len(POSITIONAL):
        raise TypeError(f"minimize() takes the arguments after {POSITIONAL[-1]} only by name")
    return dict(**dict(zip(POSITIONAL, positional, strict=False)), **keywords)


def seed_of(source: Any) -> Any:
    """Takes a number, or draws one from a generator of NumPy's."""
    if isinstance(source, np.random.RandomState):
        return int(source.randint(2**31))
    if isinstance(source, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(source).integers(2**63))
    return source


def starts_of(x0: Any, init: Any, space: Space | None) -> Any:
    """As in SciPy, `init` is clipped to the bounds, `x0` replaces its first row, and integers are rounded."""
    parts = [as_starts(one) for one in (x0, init) if one is not None]
    if not parts:
        return None
    dimensions = len(space.lower) if space else parts[0].shape[1]
    for part in parts:
        if part.shape[1] != dimensions:
            raise InputError(
                f"the starts have {part.shape[1]} columns, but there are {dimensions} coordinates"
            )
    if space and init is not None:
        parts[-1] = np.clip(parts[-1], space.lower, space.upper)
    starts = np.vstack([parts[0], *(part[1:] for part in parts[1:])])
    return space.rounded(starts) if space else starts


def keys_of(keywords: dict[str, Any], method: str, x0: Any, space: Space | None) -> dict[str, Any]:
    """Returns Rookery's keys for SciPy's keywords, and warns of those that it cannot honour."""
    if unknown := sorted(keywords.keys() - KEYWORDS):
        raise TypeError(f"minimize() has no keyword {', '.join(unknown)}; the manual's keys go in `options`")
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in ("maxiter", "popsize", "tol"):
        if not isinstance(number := given.get(name, 0), numbers.Real) or not float(number) >= 0:
            raise InputError(f"{name} must be a number that is not negative, not {number!r}")
    dimensions = len(space.lower) if space else 0
    init = None if isinstance(given.get("init", ""), str) else given.pop("init")
    keys = {"problem.start": starts_of(x0, init, space)}
    if "rng" in given:
        keys["seed"] = seed_of(given.pop("rng"))
    if isinstance(given.get("polish"), bool | np.bool_ | int):
        keys["algorithm.polish"] = bool(given.pop("polish"))
    if "popsize" in given and method != "auto" and dimensions:
        keys |= {"algorithm.population": given.pop("popsize") * dimensions, "islands.count": 1}
    if method == "auto" and ("maxiter" in given or "tol" in given):
        # An iteration is then about as much work as one of SciPy's generations.
        keys |= {"algorithm.together": True, "stop.settled": True}
    if "maxiter" in given:
        keys["stop.iterations"] = given.pop("maxiter")
    if "tol" in given:
        keys |= {"stop.tolerance": min(given.pop("tol"), 1), "stop.stall": 100 + 10 * dimensions}
    honoured = {"updating": "deferred", "atol": 0}
    ignored = [name for name in given if name not in honoured or given[name] != honoured[name]]
    if ignored:
        warnings.warn(
            f"Rookery cannot honour {', '.join(ignored)}, and goes on without", RookeryWarning, stacklevel=3
        )
    return keys


def judge_maxiter(result: Result, keywords: dict[str, Any]) -> None:
    """As in SciPy, a run that `maxiter` ends has failed, unless its best had come to rest by then."""
    if keywords.get("maxiter") is None or result.stop_reason != "iterations" or not result.success:
        return
    earlier = result.history["best_value"][result.history["iteration"] <= 0.8 * result.nit][-1]
    tolerance = keywords.get("tol") or USUAL_TOLERANCE
    if result.nit < 5 or not math.isclose(earlier, result.best_value, rel_tol=tolerance, abs_tol=1e-8):
        result.success = False
        result.message = "Maximum number of iterations has been exceeded."


def step_callback(callback: Function | None) -> StepCallback | None:
    """A callback takes `intermediate_result`, or the best point, or that and a number for its convergence."""
    if callback is None:
        return None
    if not callable(callback):
        raise InputError(f"callback must be a function, not {callback!r}")
    try:
        parameters = inspect.signature(callback).parameters
    except ValueError:  # A compiled function may have no signature.
        parameters = inspect.signature(lambda x: x).parameters
    kinds = [one.kind for one in parameters.values() if one.kind <= one.VAR_POSITIONAL]
    takes_two = len(kinds) > 1 or inspect.Parameter.VAR_POSITIONAL in kinds
    takes_result = "intermediate_result" in list(parameters)[:1]

    def call(x: Array, value: float, feasible: bool, iterations: int, evaluations: int) -> bool:
        try:
            if takes_result:
                progress = progress_of(x, value, feasible, iterations, evaluations)
                progress.convergence = 0.0
                return bool(callback(intermediate_result=progress))
            return bool(callback(x, 0.0) if takes_two else callback(x))
        except StopIteration:
            return True

    return call
