"""What each command prints and writes."""

import json
import os
import pty
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import differences, finish, gpus, public_data, rookery, solve, start

SMALL = "problem.name=ackley problem.dimensions=3 stop.iterations=250"


def test_the_headline_run_writes_a_file_that_h5py_opens():
    shift = ("problem.shift", public_data("cec2008/rastrigin_shift.txt"))
    box = "problem.name=rastrigin problem.dimensions=1000 problem.lower=-5 problem.upper=5"
    done = rookery("run", box, shift, "islands.count=8 output.file=run.h5", ranks=2)
    with h5py.File("run.h5") as file:
        assert file.attrs["format_version"] == 1
        assert b"[islands]\ncount = 8\n" in file.attrs["config"]
        assert file.attrs["build"].startswith(b"rookery ")
        assert file.attrs["hardware"].startswith(b"2 x ")
        assert file["islands/position"].shape == (8, 1000)
        assert file["state/velocity"].shape == (8, 50, 1000)
        history = file["history/best_value"][:]
        assert file["history/iteration"][-1] == 1000
        assert np.all(np.diff(history) <= 0)
        assert np.all(np.diff(file["history/seconds"]) > 0)
        assert history[-1] == file["best/value"][()] == file["islands/value"][:].min() < history[0]
    assert done.stdout.count(repr(float(history[-1]))) == 1
    assert done.stderr.count("2 ranks") == 1


def test_json_has_every_field_and_show_repeats_it():
    result = solve(SMALL, "output.file=a.h5")
    fields = (
        "best_value best_position error feasible iterations evaluations solve_seconds timing stop_reason seed"
    )
    assert {*fields.split(), "backend", "ranks", "output"} <= result.keys()
    assert list(result["timing"]) == ["setup", "compute", "communication", "checkpoint"]
    assert result["backend"] == ("cuda" if gpus() else "cpu")
    assert Path(result["output"]) == Path("a.h5").resolve()

    shown = json.loads(rookery("show a.h5 --json").stdout)
    assert shown | {"timing": None} == result | {"timing": None}
    assert [float(x) for x in rookery("show a.h5 --position").stdout.split()] == result["best_position"]
    assert "stopped by     iterations" in rookery("show a.h5").stdout


def test_a_long_position_is_only_in_the_file():
    result = solve(
        "problem.name=sphere problem.dimensions=10001 islands.count=1 stop.iterations=0 output.file=a.h5"
    )
    assert result["best_position"] is None
    assert len(rookery("show a.h5 --position").stdout.split()) == 10_001


def test_a_saved_or_planned_configuration_repeats_the_run():
    solve(SMALL, "seed=77 output.file=first.h5")
    Path("shown.toml").write_text(rookery("show first.h5 --config").stdout)
    Path("planned.toml").write_text(rookery("run --dry-run seed=77", SMALL).stdout)
    for name in ("shown", "planned"):
        rookery(f"run {name}.toml output.file={name}.h5")
        assert differences("first.h5", f"{name}.h5") == []


def test_each_run_takes_a_new_name_and_leaves_nothing_else():
    assert rookery("run --quiet", SMALL).stderr == ""
    rookery("run output.state=false", SMALL)
    rookery("run output.file=none", SMALL)
    files = sorted(Path().iterdir(), key=os.path.getmtime)
    assert [file.suffix for file in files] == [".h5", ".h5"]
    with h5py.File(files[0]) as full, h5py.File(files[1]) as lean:
        assert "state" in full
        assert "state" not in lean


def test_a_dry_run_plans_for_other_ranks_and_touches_nothing():
    big = "problem.name=sphere problem.dimensions=100000 algorithm.population=100000 islands.count=8"
    one, four = (json.loads(rookery("run --dry-run --json", big, f"--ranks {n}").stdout) for n in (1, 4))
    assert four["groups"] == 4
    assert one["memory_bytes"] == pytest.approx(8e10 * 24, rel=0.01)
    assert four["memory_bytes"] == pytest.approx(one["memory_bytes"] / 4, rel=0.01)
    assert list(Path().iterdir()) == []


def test_a_dry_run_warns_of_an_output_that_would_be_refused():
    assert "cannot be written" in rookery("run --dry-run output.file=no/folder.h5", SMALL).stderr


def test_progress_is_a_line_in_a_log_and_a_bar_on_a_terminal():
    slow = "run problem.name=sphere problem.dimensions=100 output.file=none"
    log = rookery(slow, "stop.seconds=2.5").stderr
    assert "iteration" in log.splitlines()[-1]
    assert "\r" not in log

    ours, theirs = pty.openpty()
    finish(start(slow, "stop.seconds=0.7", stderr=theirs))
    assert b"\r[#" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


def test_list_devices_and_version():
    listed = json.loads(rookery("list --json").stdout)
    assert len(listed["functions"]) == 13 + 24 + 15 + 13
    assert all(key["name"] in rookery("list").stdout for key in listed["algorithms"][0]["keys"][:2])
    assert [rank["rank"] for rank in json.loads(rookery("devices --json", ranks=2).stdout)["ranks"]] == [0, 1]
    assert "no GPU" in rookery("devices", env={"CUDA_VISIBLE_DEVICES": ""}).stdout
    assert rookery("--version").stdout.startswith("rookery 0.")


def test_bench_reports_through_the_solver():
    report = json.loads(rookery("bench --json --only 50x30 --repeats 1 stop.iterations=100").stdout)
    assert report["copy_bytes_per_second"] > 0
    assert [(row["precision"], row["iterations"]) for row in report["cases"]] == [
        ("single", 100),
        ("double", 100),
    ]


def test_bench_times_the_search_for_the_best():
    searches = json.loads(rookery("bench --json --only search --repeats 1").stdout)["search"]
    assert [row["scores"] for row in searches] == [4**power for power in range(5, 14)]
    assert all(row["seconds"] > 0 and row["one_core_seconds"] > 0 for row in searches)
