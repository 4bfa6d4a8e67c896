"""scripts/scaling, which times a job on more and more ranks."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import h5py
import pytest
from harness import (
    ENVIRONMENT,
    LAUNCHER,
    PROGRAM,
    ROOT,
    csv_rows,
    plot,
    solve,
    write_script,
)


def scaling(words, *more, status=0):
    launcher = f"--launcher={shlex.join(LAUNCHER)} -np {{ranks}}"
    line = [
        sys.executable,
        ROOT / "scripts" / "scaling",
        f"--program={PROGRAM}",
        launcher,
        *words.split(),
        *more,
    ]
    done = subprocess.run(line, env=os.environ | ENVIRONMENT, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done


def test_scaling_that_measures_nothing_writes_nothing() -> None:
    assert "status 1: false 1 " in scaling("--ranks=1", "--launcher=false {ranks}", status=1).stderr
    assert list(Path().iterdir()) == []
    Path("scaling.csv").write_text("kept")
    scaling("--ranks=1 --overwrite", "--launcher=false {ranks}", status=1)
    assert Path("scaling.csv").read_text() == "kept"
    assert "no braces but" in scaling("--ranks=1 --overwrite", "--launcher=false {rank}", status=2).stderr


def test_scaling_measures_and_checks_the_bits():
    scaling("--ranks=3 --repeats=1 stop.iterations=3 algorithm.population=8 compute.backend=cpu")
    rows = csv_rows("scaling.csv")
    assert [(row["ranks"], row["same_bits"]) for row in rows] == [
        ("1", "yes"),
        ("2", "yes"),
        ("3", "yes"),
    ] * 4
    for first, last in zip(rows[::3], rows[2::3], strict=True):
        ratio = float(first["seconds"]) / float(last["seconds"])
        assert float(last["efficiency"]) == pytest.approx(ratio / 3 if last["kind"] == "strong" else ratio)
        assert 0 < float(last["communication_share"]) <= 1
    plot("scaling", "scaling.csv")
    assert [int(row["islands"]) for row in rows] == [12, 12, 12, 4, 8, 12] + [1] * 6
    assert [int(row["dimensions"]) // 1024 for row in rows] == [1] * 6 + [48, 48, 48, 16, 32, 48]
    assert all(int(row["evaluations"]) == 4 * 8 * int(row["islands"]) for row in rows)


def test_scaling_records_the_spread_of_its_repeats():
    scaling("--ranks=1 --repeats=3 --over=islands --kind=strong stop.iterations=3 compute.backend=cpu")
    (row,) = csv_rows("scaling.csv")
    assert (row["repeats"], row["iterations"], row["backend"]) == ("3", "3", "cpu")
    assert float(row["seconds_min"]) < float(row["seconds"]) < float(row["seconds_max"])


def test_scaling_records_a_default_count_of_islands_at_each_size():
    job = "problem.name=sphere algorithm.name=de stop.iterations=1 compute.backend=cpu"
    scaling(f"--ranks=2 --repeats=1 --over=slices --kind=weak {job} problem.dimensions=2048")
    rows = csv_rows("scaling.csv")
    for row in rows:
        solve(job, f"problem.dimensions={row['dimensions']} output.file=a.h5 --overwrite")
        with h5py.File("a.h5") as run:
            assert int(row["islands"]) == len(run["islands/value"])
    assert rows[0]["islands"] != rows[1]["islands"]


def test_scaling_fails_if_the_answer_changes():
    write_script("drift", 'ranks=$1; shift\nexec "$@" compute.slices=1 "seed=$ranks"')
    done = scaling(
        "--ranks=2 --repeats=1 --over=islands --kind=strong stop.iterations=1",
        "--launcher=./drift {ranks}",
        status=1,
    )
    assert "the answer changed" in done.stderr
