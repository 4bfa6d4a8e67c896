"""COCO's functions, their targets, and stop.error. The back end is the GPU where there is one."""

import json
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import csv_rows, differences, refusal, rookery, shown, solve
from rookery_plot import targets
from rookery_plot.files import BadInput

ELLIPSOID = "problem.name=bbob-f10 problem.instance=2 problem.dimensions=3"
ELLIPSOID += " algorithm.name=de algorithm.population=20 islands.count=2 islands.interval=1"
ERRORS = [10 ** (2 - k / 5) for k in range(51)]

# The first instance of the sphere has its optimum at (0.2528, -1.1568). Each run scores 20 points at one
# place and stops, so its error is known: 0, 0.5^2 or 3^2 + 4^2. The targets 10^2, 10^1.8, ... that these
# reach are all 51, the 14 down to 10^-0.6, and the 4 down to 10^1.4.
STUDY = """problem = { name = "bbob-f1", dimensions = 2 }
algorithm.population = 20
islands.count = 1
stop.iterations = 0
compute.backend = "cpu"
[[case]]
name = "there"
problem = { start_lower = [0.2528, -1.1568], start_upper = [0.2528, -1.1568] }
[[case]]
name = "near"
problem = { start_lower = [0.7528, -1.1568], start_upper = [0.7528, -1.1568] }
[[case]]
name = "far"
problem = { start_lower = [3.2528, 2.8432], start_upper = [3.2528, 2.8432] }
[sweep]
problem.instance = [1, 0]  # The second fails, which halves each share.
"""


def test_stop_error_ends_a_run_and_each_target_has_its_first_epoch() -> None:
    result = solve(ELLIPSOID, "stop.error=1e-6 stop.iterations=3000 output.file=a.h5")
    assert result["stop_reason"] == "target"
    with h5py.File("a.h5") as file:
        errors = file["history/best_value"][:] - 59.13
        evaluations = file["history/evaluations"][:]
    assert errors[-2] > 1e-6 >= result["error"] == pytest.approx(errors[-1], abs=1e-12)
    expected = [evaluations[np.argmax(errors <= error)] if errors[-1] <= error else 0 for error in ERRORS]
    assert result["target_evaluations"] == expected
    assert shown("a.h5")["target_evaluations"] == expected


def test_a_run_is_the_same_over_ranks_and_resumes() -> None:
    settings = f"{ELLIPSOID} islands.interval=4"
    solve(settings, "stop.error=1e-8 stop.iterations=3000 output.file=a.h5")
    solve(settings, "stop.iterations=41 output.file=b.h5", ranks=2)
    rookery("resume b.h5 stop.error=1e-2 stop.iterations=3000")
    rookery("resume b.h5 stop.error=1e-8")
    assert differences("a.h5", "b.h5") == []


def test_stop_error_serves_a_maximum_too() -> None:
    result = solve("problem.name=sumcan problem.dimensions=2 islands.count=1 stop.error=10")
    assert result["stop_reason"] == "target"
    assert 1e5 - 10 <= result["best_value"] <= 1e5
    assert "target_evaluations" not in result


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("problem.instance=0", "a whole number from 1"),
        ("problem.instance=1.5", "a whole number from 1"),
        ("problem.instance=first", "a whole number from 1"),
        ("problem.name=sphere", "problem.instance"),
        ("problem.dimensions=1", "from 2 on"),
        ("problem.dimensions=1e7", "bytes of memory"),
        ("problem.dimensions=1e12 problem.name=bbob-f1", "bytes of memory"),
        ("problem.shift=random", "problem.shift does not apply"),
        ("problem.lower=4.5 stop.error=1e-8", "optimum is not known"),
        ("compute.precision=single stop.error=1e-8", "compute.precision=double"),
    ],
)
def test_refusals(settings: str, cause: str) -> None:
    assert cause in refusal("run output.file=none", ELLIPSOID, settings)


def test_a_study_and_its_plot_give_hand_worked_shares() -> None:
    Path("s.toml").write_text(STUDY)
    report = json.loads(rookery("study s.toml --json").stdout)
    reached = {"there": 51, "near": 14, "far": 4}
    assert [row["target_share"] for row in report["summary"]] == [
        share for count in reached.values() for share in (count / 51, 0)
    ]
    assert [
        (row["case"], row["runs"], row["solved"], row["within_1e1"], row["target_share"])
        for row in report["target_shares"]
    ] == [(case, 2, count // 51, count / 102, count / 102) for case, count in reached.items()]
    assert "within_1e1" in rookery("study s.toml").stdout

    lines = targets.draw(Path("s.summary.csv"), None).axes[0].lines
    assert [line.get_label() for line in lines] == list(reached)
    for line, count in zip(lines, reached.values(), strict=True):
        assert line.get_xydata().tolist() == [[1, 0], [10, count / 102], [10, count / 102]]


def test_shares_grow_with_the_budget_and_leave_other_problems_out() -> None:
    Path("s.toml").write_text(
        'problem.dimensions = 2\nislands = { count = 1, interval = 1 }\ncompute.backend = "cpu"\n'
        'stop.evaluations = 2000\n[sweep]\nproblem.name = ["bbob-f1", "sphere", "bbob-f8"]\n'
    )
    (pooled,) = json.loads(rookery("study s.toml --json").stdout)["target_shares"]
    hits = np.array([int(word) for row in csv_rows("s.csv") for word in row["target_evaluations"].split()])
    shares = [pooled[f"within_1e{k}"] for k in (1, 2, 3)]
    assert shares == [(hits <= 2 * 10**k).sum() / 102 for k in (1, 2, 3)]
    assert shares[0] < shares[1] < shares[2]
    assert [axes.get_title() for axes in targets.draw(Path("s.csv"), "problem.name").axes] == [
        "bbob-f1",
        "bbob-f8",
    ]

    assert "target_shares" not in rookery("study s.toml --json --overwrite problem.name=sphere").stdout
    with pytest.raises(BadInput, match="has no column"):
        targets.draw(Path("s.csv"), None)
