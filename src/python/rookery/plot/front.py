"""The fronts of runs: scatters for two or three objectives, and parallel coordinates for more."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .axes import MARKERS, panels, plain, series_style, style_panels
from .files import BadInput, open_run, run_names

# Each panel of three objectives has these as its x, its y and its colour.
PAIRS = ((0, 1, 2), (0, 2, 1), (1, 2, 0))
PAIRS_INCHES = (13, 4.8)


@dataclass
class Series:
    name: str
    objectives: list[str]
    goals: list[str]
    values: Any

    @property
    def labels(self) -> list[str]:
        return [
            plain(name) + " (maximised)" * (goal == "maximize")
            for name, goal in zip(self.objectives, self.goals, strict=True)
        ]


def read(path: Path, name: str) -> Series:
    run = open_run(path)
    if "objectives" not in run.attrs:
        raise BadInput(f"{path} holds no front; its run had one objective")
    if "front/value" not in run:
        raise BadInput(f"{path} has no finite, feasible point")
    objectives, goals = (run.attrs[key].decode().split("\n") for key in ("objectives", "goals"))
    return Series(name, objectives, goals, run["front/value"][:])


def new_axes(objectives: int) -> Any:
    if objectives == 2:
        return panels(1)[1][0]
    return Figure(figsize=(max(6.2, 0.9 * objectives), 4.2), layout="constrained").add_subplot()


def add_pairs(figure: Figure) -> list[Any]:
    figure.set_size_inches(*PAIRS_INCHES)
    return list(figure.subplots(1, len(PAIRS)))


def draw_pairs(all_axes: list[Any], fronts: list[Series]) -> None:
    """Colour shows the remaining objective, so the runs are told apart by their markers."""
    labels = fronts[0].labels
    values = np.vstack([front.values for front in fronts])
    markers = [MARKERS[number % len(MARKERS)] for number in range(len(fronts))]
    for axes, (x, y, rest) in zip(all_axes, PAIRS, strict=True):
        scale = Normalize(values[:, rest].min(), values[:, rest].max())
        for front, marker in zip(fronts, markers, strict=True):
            points = axes.scatter(
                *front.values[:, [x, y]].T,
                c=front.values[:, rest],
                norm=scale,
                s=24,
                marker=marker,
                edgecolors="0.3",
                linewidths=0.3,
            )
        axes.set(xlabel=labels[x], ylabel=labels[y])
        axes.locator_params(nbins=5)
        axes.figure.colorbar(points, ax=axes, location="top", label=labels[rest])
    style_panels(all_axes)
    if len(fronts) > 1:
        handles = [Line2D([], [], color="0.3", marker=marker, linestyle="") for marker in markers]
        names = [plain(front.name) for front in fronts]
        all_axes[-1].legend(handles, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    elif fronts[0].name:
        all_axes[0].figure.suptitle(plain(fronts[0].name))


def scatter(axes: Any, fronts: list[Series]) -> None:
    for number, front in enumerate(fronts):
        style = series_style(number)
        axes.scatter(
            *front.values.T, s=14, color=style["color"], marker=style["marker"], label=plain(front.name)
        )
    axes.set(**{f"{side}label": label for side, label in zip("xyz", fronts[0].labels, strict=False)})
    if len(fronts[0].objectives) == 3:
        axes.view_init(elev=25, azim=40)
        axes.set_box_aspect(None, zoom=0.9)  # Or the third label would be cut off.


def parallel_coordinates(axes: Any, fronts: list[Series]) -> None:
    """Each objective has an axis of its own range, and each point is a line across them."""
    values = np.vstack([front.values for front in fronts])
    low, high = values.min(axis=0), values.max(axis=0)
    places = np.arange(len(low))
    for number, front in enumerate(fronts):
        heights = np.where(high > low, (front.values - low) / np.where(high > low, high - low, 1), 0.5)
        lines = [np.column_stack([places, row]) for row in heights]
        colour = series_style(number)["color"]
        axes.add_collection(
            LineCollection(lines, colors=colour, linewidths=0.8, alpha=0.45, label=plain(front.name))
        )
    axes.vlines(places, 0, 1, color="0.2", linewidth=1)
    for place in places:
        axes.text(place, -0.015, f"{low[place]:.3g}", ha="center", va="top", fontsize="small")
        axes.text(place, 1.015, f"{high[place]:.3g}", ha="center", va="bottom", fontsize="small")
    axes.set(xlim=(-0.3, len(low) - 0.7), ylim=(-0.07, 1.07), yticks=[])
    axes.set_xticks(places, [label.replace(" (", "\n(") for label in fronts[0].labels])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def draw_on(axes: Any, fronts: list[Series]) -> None:
    """On one set of axes, three objectives get parallel coordinates too, unless it is three-dimensional."""
    is_scatter = len(fronts[0].objectives) == (3 if axes.name == "3d" else 2)
    (scatter if is_scatter else parallel_coordinates)(axes, fronts)
    if len(fronts) == 1:
        axes.set_title(plain(fronts[0].name) or axes.get_title())
    else:
        axes.legend(
            frameon=False,
            loc="best" if is_scatter else "upper left",
            bbox_to_anchor=None if is_scatter else (1, 1),
        )


def draw(paths: list[Path]) -> Figure:
    fronts = [read(path, name) for path, name in zip(paths, run_names(paths), strict=True)]
    for path, front in zip(paths, fronts, strict=True):
        if front.objectives != fronts[0].objectives:
            raise BadInput(f"{path} has other objectives than {paths[0]}")
    if len(fronts[0].objectives) == 3:
        figure = Figure(layout="constrained")
        draw_pairs(add_pairs(figure), fronts)
    else:
        axes = new_axes(len(fronts[0].objectives))
        draw_on(axes, fronts)
        figure = axes.figure
    return figure
