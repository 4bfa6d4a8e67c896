"""What scripts/scaling has measured, against the ideal."""

from pathlib import Path

from matplotlib.figure import Figure

from .axes import panels, plain, series_style
from .files import grouped, number, read_rows


def draw(path: Path) -> Figure:
    rows = read_rows(path, ["kind", "over", "ranks", "speed_up", "efficiency", "communication_share"])
    counts = sorted({number(row["ranks"]) for row in rows})
    figure, (speed, efficiency, talk) = panels(3)
    speed.plot(counts, counts, "--", color="grey", label="ideal")
    efficiency.axhline(100, linestyle="--", color="grey")
    for k, (name, series) in enumerate(grouped(rows, ["kind", "over"]).items()):
        ranks = [number(row["ranks"]) for row in series]
        for axes, column, unit in (
            (speed, "speed_up", 1),
            (efficiency, "efficiency", 100),
            (talk, "communication_share", 100),
        ):
            axes.plot(
                ranks, [unit * number(row[column]) for row in series], label=plain(name), **series_style(k)
            )
    speed.set(yscale="log", ylabel="speed-up")
    speed.set_yticks(counts, [f"{count:g}" for count in counts])
    speed.legend(frameon=False)
    efficiency.set(ylabel="efficiency, %", ylim=(0, max(110, efficiency.get_ylim()[1])))
    talk.set(ylabel="time in communication, %", ylim=(0, None))
    for axes in (speed, efficiency, talk):
        axes.set(xscale="log", xlabel="ranks")
        axes.set_xticks(counts, [f"{count:g}" for count in counts])
        axes.minorticks_off()
    return figure
