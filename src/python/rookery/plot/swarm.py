"""A two-dimensional swarm, moving over its function's contours."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.figure import Figure

from .axes import DOTS_PER_INCH, plain
from .files import BadInput, open_run, setting

MOST_FRAMES = 300
FRAMES_A_SECOND = 8


def draw_contours(axes: Any, run: Any) -> None:
    x, y, values = (run[f"trace/{name}"][:] for name in ("x", "y", "landscape"))
    if np.isfinite(values).any():
        # Bands of equal area show a narrow valley as well as a wide bowl.
        levels = np.unique(np.nanquantile(values, np.linspace(0, 1, 17)))
        if len(levels) > 1:
            step = -1 if setting(run, "problem.goal") == "maximize" else 1
            light_is_best = np.linspace(0.98, 0.5, len(levels) - 1)[::step]
            bands = axes.contourf(x, y, values, levels, colors=[str(grey) for grey in light_is_best])
            axes.figure.colorbar(bands, label="value", format="%.3g")
    for side, points in (("x", x), ("y", y)):
        if points[0] < points[-1]:
            is_even = np.allclose(np.diff(points), points[1] - points[0], atol=0)
            axes.set(
                **{f"{side}scale": "linear" if is_even else "log", f"{side}lim": (points[0], points[-1])}
            )


def save(path: Path, output: Path) -> None:
    """An animation if the output is a GIF, and otherwise the last frame."""
    run = open_run(path)
    if "trace" not in run:
        raise BadInput(f"{path} has no trace; run it with output.trace_every=1")
    if run["trace/position"].shape[-1] != 2:
        raise BadInput(f"{path} has {run['trace/position'].shape[-1]} dimensions, and a swarm is drawn in 2")
    positions, iterations = run["trace/position"][:], run["trace/iteration"][:]
    figure = Figure(figsize=(5.4, 4.4), layout="constrained")
    axes = figure.add_subplot()
    if "landscape" in run["trace"]:
        draw_contours(axes, run)
    names = run.attrs.get("names", b"x0\nx1").decode().split("\n")
    axes.set(xlabel=plain(names[0]), ylabel=plain(names[1]))
    islands, _, population, _ = positions.shape
    colours = [f"C{island % 10}" for island in range(islands) for _ in range(population)]
    x, y = positions[:, 0].reshape(-1, 2).T
    dots = axes.scatter(
        x,
        y,
        c=colours,
        s=16,
        edgecolors="white",
        linewidths=0.4,
        plotnonfinite=True,
    )
    axes.plot(*run["best/position"][:], "k+", markersize=11)

    def show(frame: int) -> list[Any]:
        dots.set_offsets(positions[:, frame].reshape(-1, 2))
        return [dots, axes.set_title(f"{setting(run, 'algorithm.name')}, iteration {iterations[frame]}")]

    show(len(iterations) - 1)
    if output.suffix.lower() != ".gif":
        figure.savefig(output, dpi=DOTS_PER_INCH)
        return
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # Or the axes would shift from frame to frame.
    frames = np.unique(np.linspace(0, len(iterations) - 1, MOST_FRAMES).astype(int))
    FuncAnimation(figure, show, frames.tolist()).save(
        output, writer=PillowWriter(fps=FRAMES_A_SECOND), dpi=90
    )
