"""A figure of a study's summary, over one of its keys."""

import math
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from .axes import MOST_PANELS, choose_y_scale, panels, plain, series_style
from .files import BadInput, Row, grouped, number, read_rows


def varying_keys(rows: list[Row]) -> list[str]:
    """Those that tell rows apart, less any that the case's name stands for."""
    columns = list(rows[0])
    cases = len(grouped(rows, ["case"]))
    keys = [key for key in columns[1 : columns.index("runs")] if len(grouped(rows, ["case", key])) > cases]
    return ["case", *keys] if cases > 1 or not keys else keys


def usual_figure(rows: list[Row]) -> str:
    """Speed where a baseline is named, and otherwise quality."""
    for column in ("speed_up", "error_median"):
        if all(row[column] or not row["best_value_median"] for row in rows) and any(
            row[column] for row in rows
        ):
            return column
    return "best_value_median"


def draw_panel(
    axes: Any, rows: list[Row], x: str, y: str, line_keys: list[str], names: list[str]
) -> dict[str, Any]:
    """Returns the lines drawn, by name. A line takes its look from its place among all panels' `names`."""
    ticks = list(dict.fromkeys(row[x] for row in rows))
    is_numeric = all(math.isfinite(number(tick)) for tick in ticks)
    lines = grouped([row for row in rows if row[y]], line_keys)
    quartiles = [y.replace("_median", end) for end in ("_q1", "_q3")]
    drawn = {}
    for name, line in lines.items():
        k = names.index(name)
        style = series_style(k) | ({} if is_numeric else {"linestyle": ""})
        if is_numeric:
            line.sort(key=lambda row: number(row[x]))
        aside = 0.5 * ((k + 0.5) / len(names) - 0.5)
        places = [number(row[x]) if is_numeric else ticks.index(row[x]) + aside for row in line]
        (drawn[name],) = axes.plot(
            places,
            [number(row[y]) for row in line],
            label=plain(name),
            clip_on=False,
            **style,
        )
        axes.vlines(places, *([number(row[end]) for row in line] for end in quartiles), color=style["color"])
    choose_y_scale(axes, (number(row[end]) for row in rows for end in quartiles))
    if is_numeric and 0 < 7 * min(map(number, ticks)) < max(map(number, ticks)):
        axes.set_xscale("log")
        axes.set_xticks([], minor=True)
    if not is_numeric:
        axes.set_xticks(range(len(ticks)), map(plain, ticks), rotation=30 if len("".join(ticks)) > 36 else 0)
        axes.set_xlim(-0.5, len(ticks) - 0.5)
    elif len(ticks) <= 8:
        axes.set_xticks([number(tick) for tick in ticks], ticks)
    axes.set(xlabel=plain(x), ylabel=plain(y.replace("_median", ": median and quartiles").replace("_", " ")))
    return drawn


def draw(path: Path, x: str | None, y: str | None) -> Figure:
    if path.with_suffix(".summary.csv").exists():
        path = path.with_suffix(".summary.csv")
    elif "status" in read_rows(path, [])[0]:
        raise BadInput(f"{path} has no summary beside it; the study writes one when it ends or is signalled")
    rows = read_rows(
        path, ["case", "runs", "speed_up", "error_median", "best_value_median", *filter(None, (x, y))]
    )
    keys = varying_keys(rows)
    x, y = x or keys[-1], y or usual_figure(rows)
    if not any(math.isfinite(number(row[y])) for row in rows):
        raise BadInput(f"{path} has no number under {y}")
    others = [key for key in keys if key != x]
    # A problem has a scale of its own, and so a panel. Of the other keys, the first gives the lines.
    line_keys = [key for key in others if key not in ("problem.name", "problem.instance")][:1]
    groups = grouped(rows, [key for key in others if key not in line_keys])
    if len(groups) > MOST_PANELS:
        raise BadInput(
            f"{path} would take {len(groups)} panels, and {MOST_PANELS} is the most; keep some of its rows"
        )
    figure, axes = panels(len(groups))
    names = list(grouped(rows, line_keys))
    drawn: dict[str, Any] = {}
    for panel, (title, group) in zip(axes, groups.items(), strict=True):
        drawn |= draw_panel(panel, group, x, y, line_keys, names)
        panel.set_title(plain(title))
    if line_keys:
        axes[0].legend(handles=[drawn[name] for name in names if name in drawn], frameon=False)
    return figure
