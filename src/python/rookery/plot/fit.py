"""A fit's data and model, above its residuals."""

import math
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from .axes import plain, style_panels
from .column_names import columns_named
from .files import BadInput, open_run

MOST_POINTS_AS_SHAPES = 5000
MOST_PARAMETERS_NAMED = 10
MOST_LABELS = 10
MOST_DIGITS = 12
PLAIN_EXPONENTS = range(-4, 6)


@dataclass
class Abscissa:
    label: str
    values: Any
    column: int | None = None


@dataclass
class Series:
    """Residuals that are drawn in one colour."""

    cells: tuple[Any, int]
    label: str | None = None


def text_of(run: Any, attribute: str) -> str:
    return str(run.attrs.get(attribute, b"").decode(errors="replace"))


def column_named(name: str, names: list[str]) -> int:
    found = columns_named(name, names) or [k for k in range(len(names)) if str(k) == name]
    if not found:
        raise BadInput(f"the table has no column {name}; it has {', '.join(names)[:600]}")
    if len(found) > 1:
        choices = " or ".join(f"{k} for {names[k]}" for k in found)
        raise BadInput(f"{name} names several columns; give a whole name, or the index {choices[:600]}")
    return found[0]


def column_label(run: Any, names: list[str], column: int) -> str:
    unit = text_of(run, f"problem.data.unit.{column}")
    return (names[column] or f"column {column}") + (f" ({unit})" if unit else "")


def measured_label(run: Any) -> str:
    """The formula's left side. If that is just a column, it gets the unit that the formula may leave out."""
    measured = text_of(run, "measured").strip()
    if not measured:
        return "measured and modelled"
    names = text_of(run, "problem.data.names").split("\n")
    found = columns_named(measured.strip("\"'`"), names)
    return column_label(run, names, found[0]) if found else measured


def abscissa(run: Any, name: str | None) -> Abscissa:
    """A column of the table, if the residuals come row by row."""
    count = len(run["fit/residuals"])
    table: Any = run["inputs/problem.data"][:] if "inputs/problem.data" in run else np.zeros((count + 1, 0))
    if count % len(table) != 0 or run.attrs.get("residuals_per_row") == 0:
        if name is not None:
            raise BadInput(
                f"the fit's {count} residuals do not follow the rows of its table, so no column can be its x"
            )
        return Abscissa("residual's number", np.arange(count)[:, None])
    names = text_of(run, "problem.data.names").split("\n")
    names = names if len(names) == table.shape[1] else [""] * table.shape[1]
    numeric = (k for k in range(len(names)) if f"problem.data.labels.{k}" not in run.attrs)
    column = int(run.attrs.get("predictor", next(numeric, 0))) if name is None else column_named(name, names)
    label = column_label(run, names, column)
    return Abscissa(label, np.repeat(table[:, [column]], count // len(table), axis=1), column)


def labels_of(run: Any, column: int | None) -> list[str]:
    """The column's labels, if it has few enough to show."""
    labels = text_of(run, f"problem.data.labels.{column}").split("\n")
    return [plain(label) for label in labels] if 1 < len(labels) <= MOST_LABELS else []


def series_of(run: Any, x: Abscissa) -> list[Series]:
    """One for each residual of a row. If a row has only one, there is one for each condition in the table."""
    if x.column is not None and x.values.shape[1] == 1:
        table = run["inputs/problem.data"]
        for column in range(table.shape[1]):
            labels = labels_of(run, column)
            if not labels or column == x.column:
                continue
            codes = np.nan_to_num(table[:, column], nan=-1).astype(int)
            names = [*labels, "no label"]
            return [Series((codes == code, 0), names[code]) for code in np.unique(codes)]
    return [Series((slice(None), k)) for k in range(x.values.shape[1])]


def use_log_scale(axes: Any, values: Any) -> None:
    """A dose of 0 gets a linear stretch of the axis, so that it is still drawn."""
    values = values[np.isfinite(values)]
    if np.all(values > 0):
        axes.set_xscale("log")
        return
    least = np.min(np.abs(values[values != 0]), initial=np.max(np.abs(values)) or 1)
    axes.set_xscale("symlog", linthresh=10.0 ** math.floor(math.log10(least)))
    axes.autoscale(axis="x")


def with_error(value: float, error: float) -> str:
    """Rounds both to the error's second digit. Very large or small numbers share one power of ten."""
    if not (math.isfinite(value) and math.isfinite(error) and error > 0):
        return f"{value:.6g}"
    rounded_error = Decimal(f"{error:.1e}")
    if Decimal(value).adjusted() - rounded_error.adjusted() + 2 > MOST_DIGITS and value != 0:
        return f"{value:.{MOST_DIGITS}g} ± {error:.1e}"
    rounded = Decimal(value).quantize(rounded_error)
    rounded = rounded or abs(rounded)  # A zero needs no sign.
    exponent = max(abs(rounded), rounded_error).adjusted()
    if exponent in PLAIN_EXPONENTS:
        return f"{rounded:f} ± {rounded_error:f}"
    return f"({rounded.scaleb(-exponent):f} ± {rounded_error.scaleb(-exponent):f})e{exponent}"


def parameter_lines(run: Any) -> str:
    position = run["best/position"][:]
    if len(position) > MOST_PARAMETERS_NAMED:
        return ""
    names = (
        text_of(run, "names").split("\n")
        if "names" in run.attrs
        else [f"x[{i}]" for i in range(len(position))]
    )
    rows = zip(names, position, run["fit/standard_errors"][:], strict=True)
    return "\n".join(f"{plain(name)} = {with_error(value, error)}" for name, value, error in rows)


def draw_model(axes: Any, x: Any, modelled: Any, colour: str) -> None:
    """As lines where x mostly rises, with a gap wherever another series begins."""
    falls = np.flatnonzero(np.diff(x) < 0) + 1
    if len(falls) > len(x) / 4:
        axes.plot(x, modelled, "_", color=colour, rasterized=len(x) > MOST_POINTS_AS_SHAPES)
    else:
        axes.plot(np.insert(x.astype(float), falls, np.nan), np.insert(modelled, falls, np.nan), color=colour)


def draw(path: Path, against: str | None, log_x: bool) -> Figure:
    run = open_run(path)
    if "fit/residuals" not in run:
        raise BadInput(
            f"{path} holds no fit; it must be a finished run of a formula, or of a file with residuals"
        )
    figure = Figure(layout="constrained")
    draw_on(add_panels(figure, run), run, against, log_x, path.stem)
    return figure


def add_panels(figure: Figure, run: Any) -> list[Any]:
    """The data and the model get a panel above the residuals, if the modelled values are known."""
    heights = [3, 1] if "fit/modelled" in run else [1]
    figure.set_size_inches(8.6, 1.6 + 2 * len(heights))
    return list(figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0])


def draw_on(panels: list[Any], run: Any, against: str | None, log_x: bool, name: str) -> None:
    """The first panel gets the model, and the second the residuals. Without a model, the first gets those."""
    x = abscissa(run, against)
    residuals, modelled, sigma = (
        run[f"fit/{name}"][:].reshape(x.values.shape) if f"fit/{name}" in run else None
        for name in ("residuals", "modelled", "sigma")
    )
    assert residuals is not None
    has_curve = "fit/curve" in run and x.column == run.attrs["predictor"]
    top = panels[0]
    below = panels if modelled is None else panels[1:]
    is_crowded = residuals.size > MOST_POINTS_AS_SHAPES
    all_series = series_of(run, x)
    for k, series in enumerate(all_series):
        colour = f"C{k % 10}"
        style = {
            "color": colour,
            "marker": "o",
            "markersize": 1 if is_crowded else 4,
            "rasterized": is_crowded,
            "linestyle": "",
        }
        at, own = x.values[series.cells], residuals[series.cells]
        bars = None if sigma is None else sigma[series.cells]
        for axes in below:
            axes.plot(at, own / (1 if bars is None else bars), label=series.label, **style)
        if modelled is None:
            continue
        model = modelled[series.cells]
        top.errorbar(at, model + own, None if is_crowded else bars, elinewidth=1, label=series.label, **style)
        if not has_curve:
            draw_model(top, at, model, colour if len(all_series) > 1 else "C1")
    if has_curve:
        colour = "0.2" if len(all_series) > 1 else "C1"
        top.plot(*run["fit/curve"][:].T, color=colour, scaley=False, zorder=3)
    if all_series[0].label is not None:
        top.legend(frameon=False)
    top.set_ylabel(plain(measured_label(run)[:60]))
    for axes in below:
        axes.axhline(0, color="0.3", linewidth=0.8)
        axes.set_ylabel("residual" if sigma is None else "residual / sigma")
    panels[-1].set_xlabel(plain(x.label))
    if log_x:
        use_log_scale(panels[-1], x.values)
    elif labels := labels_of(run, x.column):
        panels[-1].set_xticks(range(len(labels)), labels)
    elif isinstance(formatter := panels[-1].xaxis.get_major_formatter(), ScalarFormatter):
        # Labels with many zeros would run together, so they share a power of ten.
        formatter.set_powerlimits((-3, 5))
    style_panels(panels)
    top.set_title(plain(text_of(run, "formula")[:300] or name), wrap=True, fontsize=11)
    top.text(1.02, 1, parameter_lines(run), transform=top.transAxes, va="top", linespacing=1.6)
