"""The share of bbob's targets that a study has reached, against evaluations."""

import math
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .axes import MOST_PANELS, panels, plain, series_style
from .files import BadInput, Row, grouped, number, read_rows

TARGETS = 51
POOLED = ("problem.name", "problem.instance")


def count_in(row: Row, text: str) -> float:
    if not 0 < number(text) < math.inf:
        raise BadInput(f"the run {row['run']} has '{text}' where a count belongs")
    return number(text)


def hits_of(row: Row) -> list[float]:
    """For each target that the run reached, the evaluations a dimension that it took."""
    return [
        count_in(row, word) / count_in(row, row["dimensions"]) for word in row["target_evaluations"].split()
    ]


def curve(rows: list[Row], end: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The corners of the staircase. A run that failed has reached none of its targets."""
    hits = np.array([hit for row in rows for hit in hits_of(row)])
    places, counts = np.unique(hits, return_counts=True)
    shares = np.cumsum([0, *counts, 0]) / (TARGETS * len(rows))
    return np.array([min([1, *places]), *places, end]), shares


def draw(path: Path, by: str | None) -> Figure:
    if path.name.endswith(".summary.csv"):
        path = path.with_name(path.name.replace(".summary.csv", ".csv"))
    needed = [
        "run",
        "case",
        "seed",
        "status",
        "evaluations",
        "dimensions",
        "target_share",
        "target_evaluations",
    ]
    rows = read_rows(path, [*needed, *filter(None, [by])])
    columns = list(rows[0])
    keys = columns[columns.index("case") : columns.index("seed")]
    rows = [row for row in rows if row["target_share"]]
    budgets = [
        count_in(row, row["evaluations"]) / count_in(row, row["dimensions"])
        for row in rows
        if row["status"] != "failed"
    ]
    if not budgets:
        raise BadInput(f"{path} has no finished run on a bbob function")

    panel_keys = [key for key in dict.fromkeys(["problem.dimensions", by]) if key in columns]
    line_keys: list[str] = []
    for key in keys:
        tells_apart = len(grouped(rows, [*line_keys, key])) > len(grouped(rows, line_keys))
        if tells_apart and key not in (*POOLED, *panel_keys):
            line_keys.append(key)
    groups = grouped(rows, panel_keys)
    if len(groups) > MOST_PANELS:
        raise BadInput(f"{path} would take {len(groups)} panels, and {MOST_PANELS} is the most")

    figure, axes = panels(len(groups))
    names = list(grouped(rows, line_keys))
    drawn = {}
    for panel, (title, group) in zip(axes, groups.items(), strict=True):
        for name, line in grouped(group, line_keys).items():
            style = series_style(names.index(name)) | {"marker": ""}
            (drawn[name],) = panel.step(*curve(line, max(budgets)), where="post", label=plain(name), **style)
        panel.set(xscale="log", ylim=(0, 1.01), title=plain(title))
        panel.set(xlabel="evaluations / dimensions", ylabel="share of targets reached")
    if line_keys:
        axes[0].legend(handles=[drawn[name] for name in names], frameon=False)
    return figure
