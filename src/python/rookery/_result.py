"""The result of a run."""

import math
from typing import Any

import numpy as np

from ._front import Front
from ._types import Array

MESSAGES = {
    "settled": "The best point has settled.",
    "optimal": "The best point is proved optimal.",
    "target": "The target has been reached.",
    "stall": "The best point has stopped improving.",
    "converged": "Every island has converged.",
    "exhausted": "Every point has been scored.",
    "iterations": "The budget of iterations is spent.",
    "evaluations": "The budget of evaluations is spent.",
    "seconds": "The budget of seconds is spent.",
    "job_seconds": "The job's time is up.",
    "callback": "The callback has asked to stop.",
    "interrupt": "The run was interrupted.",
    "signal": "The run was interrupted.",
    "running": "The search is not finished.",
}
UNFINISHED = {"job_seconds", "callback", "interrupt", "signal", "running"}
SHOWN = (
    "message",
    "success",
    "front",
    "fun",
    "parameters",
    "standard_errors",
    "selected",
    "quantities",
    "x",
    "choices",
    "nit",
    "nfev",
)
FAILURE_STATUS = 1


class Result(dict[str, Any]):
    """The best point and how it was found. As in SciPy, a field is both an attribute and a key.

    It also has the fields of the command's JSON, such as `stop_reason`, `found_by` and `constraints`.
    A fit adds `parameters` and `standard_errors` by name, and a knapsack adds `selected` and `loads`.
    Several objectives add a `front`. Then `x` is its first point, and `fun` holds that point's values.
    """

    x: Array
    fun: Any
    nfev: int
    nit: int
    success: bool
    message: str
    history: dict[str, Any]
    warnings: list[str]

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"this result has no {name}") from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __dir__(self) -> list[str]:
        return [*self, "plot"]

    def __repr__(self) -> str:
        hidden = ["x"] * ("parameters" in self or "selected" in self) + ["x", "fun"] * ("front" in self)
        fields = self | {"quantities": self._selected_quantities()}
        shown = [(name, fields[name]) for name in SHOWN if name in fields and name not in hidden]
        lines = [f"{name:>15}: {value}" for name, value in shown if not isinstance(value, dict) or value]
        return "\n".join(lines + [f"{'warning':>15}: {warning}" for warning in self.get("warnings", [])])

    def _selected_quantities(self) -> dict[int, int]:
        """Returns each selected item's quantity, or nothing if they are all 1."""
        quantities = {int(item): int(self.x[item]) for item in self.get("selected", ())}
        return quantities if any(quantity > 1 for quantity in quantities.values()) else {}

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def plot(self, ax: Any = None, x: str | None = None, log_x: bool = False) -> Any:
        """Draws a fit's data and model, a front, or any other run's progress, and returns the axes.

        `x` is a column of a fit's table, or else "evaluations", "iteration" or "seconds". A fit may be
        given a pair of axes, the second of which gets its residuals. A front of three objectives may be
        given three, one for each pair of objectives.
        """
        from .plot.results import draw

        return draw(self, ax, x, log_x)

    def stop_because(self, reason: str) -> None:
        self.stop_reason = reason
        self.success = self.feasible and reason not in UNFINISHED and self.get("status") != FAILURE_STATUS
        found = "front" if "front" in self else "best point"
        ending = MESSAGES.get(reason, reason).replace("best point", found)
        self.message = ending + f" This is the {found} so far." * (reason in UNFINISHED)
        if self.get("status") == FAILURE_STATUS:
            self.message = "The output file could not be written; see the warnings."
        elif not math.isfinite(self.get("best_value", self.fun)):
            self.message = f"No point has had a finite value. {ending}"
        elif not self.feasible:
            self.message = f"No point has met the constraints. {self.message}"


def progress_of(x: Array, value: float, feasible: bool, iterations: int, evaluations: int) -> Result:
    result = Result(x=x, fun=value, feasible=feasible, nit=iterations, nfev=evaluations)
    result.stop_because("running")
    return result


def result_of(fields: dict[str, Any], warnings: list[str]) -> Result:
    result = Result(fields, warnings=warnings)
    result.x, result.fun = result.best_position, result.best_value
    result.nit, result.nfev, result.njev = result.iterations, result.evaluations, result.gradient_evaluations
    result.maxcv = result.constr_violation = max([0.0, *(-slack for *_, slack in result.constraints)])
    if not result.constraints:
        result.maxcv = result.constr_violation = result.violation
    result.constraints = [
        dict(zip(("name", "value", "slack"), one, strict=True)) for one in result.constraints
    ]
    result.stop_because(result.stop_reason)
    if "front" in result:
        result.front = front = Front(**result.front)
        result.fun = front.values[0] if len(front) else np.full(len(front.objectives), np.nan)
    elif "selected" in result:
        result.x = np.asarray(result.x, int)
    elif "fit_record" in result or "standard_errors" in result:
        names = result.names or [f"x[{i}]" for i in range(len(result.x))]
        errors = result.get("standard_errors", np.full(len(names), np.nan))
        result.parameters = dict(zip(names, map(float, result.x), strict=True))
        result.standard_errors = dict(zip(names, errors.tolist(), strict=True))
    return result
