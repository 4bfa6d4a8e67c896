"""The pictures of runs, studies and fronts."""

import itertools
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import ROOT, Word, csv_rows, plot, rookery, solve
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from PIL import Image
from rookery_plot import convergence, fit, front, study


@pytest.mark.parametrize(("name", "optimum"), [("schwefel", -418.9828872724338 * 4), ("sumcan", 1e5)])
def test_convergence_shows_the_error(name, optimum):
    solve(
        f"problem.name={name} problem.dimensions=4 stop.iterations=30 islands.interval=3",
        "output.file=_$x^$.h5",
    )
    (line,) = convergence.draw([Path("_$x^$.h5")], "iteration").axes[0].lines
    with h5py.File("_$x^$.h5") as file:
        np.testing.assert_allclose(line.get_ydata(), abs(file["history/best_value"][:] - optimum), atol=1e-9)
    plot("convergence", "_$x^$.h5", "-o", "a.pdf")
    assert "--overwrite" in plot("convergence", "_$x^$.h5", "-o", "a.pdf", status=2)
    assert "output.trace_every" in plot("swarm", "_$x^$.h5", status=2)
    assert "not a run's" in plot("convergence", "a.pdf", status=2)


def test_a_studys_picture_has_a_panel_for_each_problem_and_a_line_for_each_budget():
    rookery(
        "study",
        ROOT / "configs/studies/pso_quality_by_effort.toml",
        "study.seeds=2 stop.evaluations=600 study.output=s.csv",
    )
    axes = study.draw(Path("s.csv"), None, None).axes
    assert [(panel.get_title(), len(panel.lines)) for panel in axes] == [
        ("weierstrass", 3),
        ("ackley", 3),
        ("sumcan", 3),
    ]
    medians = [float(row["error_median"]) for row in csv_rows("s.summary.csv")]
    assert list(axes[0].lines[0].get_ydata()) == medians[:3]
    assert "no column" in plot("study", "s.csv", "--y", "nothing", status=2)


def write_summary(rows: list[str]) -> Path:
    header = "case,problem.name,algorithm.name,algorithm.population,runs,"
    header += "speed_up,error_median,best_value_median,success_rate"
    Path("s.summary.csv").write_text("\n".join([header, *rows, ""]))
    return Path("s.summary.csv")


def look(line: Line2D) -> tuple[str, str, str]:
    return to_hex(line.get_color()), line.get_marker(), line.get_linestyle()


@pytest.mark.parametrize("x", ["algorithm.population", "problem.name"])
def test_a_line_has_the_legends_look_in_every_panel(x: str) -> None:
    reached = {
        ("sphere", 10): "de",
        ("sphere", 20): "de",
        ("ackley", 10): "pso cuckoo",
        ("ackley", 20): "cuckoo",
    }
    path = write_summary(
        [
            f",{problem},{name},{population},1,,1,1,{1 if name in names.split() else ''}"
            for (problem, population), names in reached.items()
            for name in ("pso", "de", "cuckoo")
        ]
    )
    axes = study.draw(path, x, "success_rate").axes
    legend = axes[0].get_legend()
    looks = {text.get_text(): look(line) for text, line in zip(legend.texts, legend.get_lines(), strict=True)}
    assert list(looks) == ["pso", "de", "cuckoo"]
    assert len(set(looks.values())) == 3
    drawn = [(line.get_label(), look(line)) for panel in axes for line in panel.lines]
    assert set(drawn) == set(looks.items())


def test_more_series_than_colours_still_look_different() -> None:
    path = write_summary(
        [f",sphere,a{k},{population},1,,1,1,1" for k in range(12) for population in (10, 20)]
    )
    assert len({look(line) for line in study.draw(path, None, "success_rate").axes[0].lines}) == 12
    solve("problem.name=sphere problem.dimensions=2 stop.iterations=2 output.file=a.h5")
    assert (
        len({look(line) for line in convergence.draw([Path("a.h5")] * 12, "iteration").axes[0].lines}) == 12
    )


def test_a_front_is_a_scatter_or_parallel_coordinates():
    for count in (2, 3, 5):
        solve(
            "problem.name=dtlz2 output.front=17 stop.iterations=5",
            f"problem.objectives={count} output.file={count}.h5",
        )
    with h5py.File("2.h5") as two, h5py.File("5.h5") as five:
        (flat,) = front.draw([Path("2.h5")]).axes
        assert flat.collections[0].get_offsets().tolist() == two["front/value"][:].tolist()
        lines = np.array(front.draw([Path("5.h5")]).axes[0].collections[0].get_segments())
        assert (lines[..., 1].argsort(axis=0) == five["front/value"][:].argsort(axis=0)).all()
    with h5py.File("3.h5") as three:
        values = three["front/value"][:]
    pairs = front.draw([Path("3.h5")]).axes[:3]
    for axes, (x, y, rest) in zip(pairs, [(0, 1, 2), (0, 2, 1), (1, 2, 0)], strict=True):
        (points,) = axes.collections
        assert points.get_offsets().tolist() == values[:, [x, y]].tolist()
        assert points.get_array().tolist() == values[:, rest].tolist()
        labels = axes.get_xlabel(), axes.get_ylabel(), points.colorbar.ax.get_xlabel()
        assert labels == (f"f{x}", f"f{y}", f"f{rest}")
    assert len(front.draw([Path("3.h5")] * 2).axes[2].get_legend().texts) == 2
    plot("front", "3.h5")
    assert Image.open("front.png").width > 500
    assert "other objectives" in plot("front", "2.h5", "3.h5", "--overwrite", status=2)
    solve("problem.name=sphere problem.dimensions=2 stop.iterations=1 output.file=one.h5")
    assert "holds no front" in plot("front", "one.h5", "--overwrite", status=2)


@pytest.mark.parametrize(
    ("value", "error", "shown"),
    [
        (1712.3, 432.1, "1710 ± 430"),
        (5.025217, 0.0317, "5.025 ± 0.032"),
        (1.23456, 0.0996, "1.23 ± 0.10"),
        (-0.001, 2.5, "0.0 ± 2.5"),
        (1.2341e-7, 4.56e-9, "(1.234 ± 0.046)e-7"),
        (-3.21e9, 1.5e8, "(-3.21 ± 0.15)e9"),
        (2, 3e-40, "2 ± 3.0e-40"),
        (0, 3e-40, "(0.0 ± 3.0)e-40"),
        (1.5, np.nan, "1.5"),
    ],
)
def test_a_value_is_rounded_to_its_errors_second_digit(value: float, error: float, shown: str) -> None:
    assert fit.with_error(value, error) == shown


def test_a_fits_axes_keep_their_units_and_have_ticks_that_stand_apart() -> None:
    rows = [f"{x},{k},{k},{100 - k + k % 2}" for k, x in enumerate(np.linspace(-2e-4, 1.8e-3, 20))]
    Path("d.csv").write_text("\n".join(["Conc (µM),T (K),T (C),Viability (%)", *rows]), "utf-8")
    rookery("fit d.csv", Word("Viability = a + b * Conc"), "--quiet output.file=f.h5")
    figure = fit.draw(Path("f.h5"), "Conc", False)
    above, below = figure.axes
    assert (above.get_ylabel(), below.get_xlabel()) == ("Viability (%)", "Conc (µM)")
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in below.get_xticklabels()]
    assert all(right.x0 - left.x1 > 10 for left, right in itertools.pairwise(boxes))
    assert "1 for T (K) or 2 for T (C)" in plot("fit", "f.h5", "--x", "T", status=2)
    assert fit.draw(Path("f.h5"), "2", False).axes[1].get_xlabel() == "T (C)"
