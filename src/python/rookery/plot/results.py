"""Draws a result that is in memory, on Matplotlib's axes."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import pyplot

from .._errors import InputError
from . import convergence, fit, front
from .files import BadInput, open_run


class RunInMemory(dict[str, Any]):
    """It has those of a saved run's datasets and attributes that the pictures read."""

    def __init__(self, result: Any) -> None:
        super().__init__(result.get("fit_record", {}), history=result.history)
        self.attrs: dict[str, Any] = dict(self.pop("attributes", {}))
        if "front" in result:
            self.attrs["objectives"] = "\n".join(result.front.objectives).encode()
        if not has_residuals(result):
            return
        self.attrs["names"] = "\n".join(result.parameters).encode()
        self["best/position"] = result.x
        self["fit/standard_errors"] = np.array(list(result.standard_errors.values()))
        for name, field in (("residuals", "residuals"), ("modelled", "modelled"), ("sigma", "sigmas")):
            if len(result[field]) > 0:
                self[f"fit/{name}"] = result[field]


def has_residuals(result: Any) -> bool:
    return len(result.get("residuals", ())) > 0


def draw_progress(result: Any, axes: Any, against: str, log_x: bool) -> Any:
    if against not in convergence.X_AXES:
        raise InputError(f"x must be one of {', '.join(convergence.X_AXES)}, not {against!r}")
    axes = axes or pyplot.gca()
    convergence.draw_on(axes, [RunInMemory(result)], [""], against)
    if log_x:
        axes.set_xscale("log")
    return axes


def draw_front(found: Any, axes: Any) -> Any:
    if len(found) == 0:
        raise InputError("the run has found no finite, feasible point")
    fronts = [front.Series("", found.objectives, found.goals, found.values)]
    has_three = len(found.objectives) == 3
    if axes is None:
        axes = front.add_pairs(pyplot.figure(layout="constrained")) if has_three else pyplot.gca()
    panels = list(np.ravel(axes))
    if has_three and len(panels) == 3:
        front.draw_pairs(panels, fronts)
    else:
        front.draw_on(panels[0], fronts)
    return panels[0]


def draw_fit(run: Any, axes: Any, against: str | None, log_x: bool) -> Any:
    panels = (
        fit.add_panels(pyplot.figure(layout="constrained"), run) if axes is None else list(np.ravel(axes))
    )
    fit.draw_on(panels, run, against, log_x, "")
    return panels[0]


def draw(result: Any, axes: Any, against: str | None, log_x: bool) -> Any:
    """A fit takes one set of axes, or a second one for its residuals too."""
    if "history" not in result:
        raise InputError("only the result of a run that has ended can be drawn")
    try:
        if "front" in result and against is None:
            return draw_front(result.front, axes)
        if not has_residuals(result):
            return draw_progress(result, axes, against or "evaluations", log_x)
        if "fit_record" in result:
            return draw_fit(RunInMemory(result), axes, against, log_x)
        with open_run(Path(result.output)) as run:  # A fit that was loaded has left its table in the file.
            return draw_fit(run, axes, against, log_x)
    except BadInput as error:
        raise InputError(str(error)) from None
