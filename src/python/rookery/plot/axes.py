"""What the pictures' axes have in common."""

import math
import re
from collections.abc import Iterable
from typing import Any

from matplotlib.figure import Figure

DOTS_PER_INCH = 130
MOST_PANELS = 24
MARKERS = "os^Dv"
DASHES = ("-", "--", ":", "-.")


def plain(text: object) -> str:
    """Text that Matplotlib shows as it is: never as a formula, and never hidden from a legend."""
    # A study puts a quote before any text that a spreadsheet would take for a formula.
    shown = re.sub(r"^'(?=[=+@-])", "", str(text)).replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown


def series_style(number: int) -> dict[str, Any]:
    """The look of a figure's n-th series. Past the ten colours, the marker and the dashes change too."""
    repeat, colour = divmod(number, 10)
    return {
        "color": f"C{colour}",
        "marker": MARKERS[repeat % len(MARKERS)],
        "linestyle": DASHES[repeat % len(DASHES)],
    }


def style_panels(axes: Iterable[Any]) -> None:
    for one in axes:
        one.grid(alpha=0.3)
        one.spines[["top", "right"]].set_visible(False)


def panels(count: int) -> tuple[Figure, list[Any]]:
    across = 2 if count == 4 else min(count, 3)
    down = math.ceil(count / across)
    figure = Figure(figsize=(4.6 * across + 1.6, 3.6 * down + 0.4), layout="constrained")
    axes = [figure.add_subplot(down, across, k + 1) for k in range(count)]
    style_panels(axes)
    return figure, axes


def choose_y_scale(axes: Any, values: Iterable[float]) -> None:
    """Logarithmic if the values span decades, with a linear foot where some are 0."""
    finite = [value for value in values if math.isfinite(value)]
    positive = [value for value in finite if value > 0]
    if not positive or min(finite) < 0 or max(positive) < 30 * min(positive):
        return
    if min(finite) > 0:
        axes.set_yscale("log")
    else:
        axes.set_yscale("symlog", linthresh=10 ** math.floor(math.log10(max(min(positive), 1e-250))))
        axes.set_ylim(0, 2 * max(positive))
