"""The best so far, of one run or several."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from .axes import choose_y_scale, panels, plain, series_style
from .files import BadInput, open_run, run_names, setting

X_AXES = ("evaluations", "iteration", "seconds")
MOST_NAMED = 12


def draw(paths: list[Path], against: str) -> Figure:
    figure, (axes,) = panels(1)
    draw_on(axes, [open_run(path) for path in paths], run_names(paths), against)
    return figure


def draw_on(axes: Any, runs: list[Any], names: list[str], against: str) -> None:
    shows_error = all("error" in run.attrs for run in runs)
    shown: list[float] = []
    for run, name in zip(runs, names, strict=True):
        history = run["history"]
        values = np.where(history["best_violation"][:] == 0, history["best_value"][:], np.nan)
        if shows_error:
            sign = -1 if setting(run, "problem.goal") == "maximize" else 1
            values = np.maximum(sign * (values - run["best/value"][()]) + run.attrs["error"], 0)
        style = series_style(len(axes.lines)) | ({} if np.isfinite(values).sum() < 30 else {"marker": ""})
        axes.plot(history[against][:], values, markersize=3, label=plain(name), **style)
        shown.extend(values)
    if not np.isfinite(shown).any():
        raise BadInput("no run has found a finite, feasible point")
    choose_y_scale(axes, shown)
    lengths = [run["history"][against][-1] for run in runs]
    if max(lengths) > 10 * min(lengths) > 0:
        axes.set_xscale("log")
    value = "hypervolume" if all("objectives" in run.attrs for run in runs) else "best value"
    axes.set(xlabel=against, ylabel="error" if shows_error else value)
    if len(runs) == 1:
        axes.set_title(plain(names[0]) or axes.get_title())
    elif len(runs) <= MOST_NAMED:
        axes.legend(frameon=False)
