"""Studies. The back end is the GPU where there is one."""

import csv
import json
import os
import signal
from pathlib import Path

import numpy as np
import pytest
from harness import (
    ROOT,
    c_library,
    csv_rows,
    finish,
    public_data,
    refusal,
    rookery,
    solve,
    start,
    wait_until,
    write_script,
)

STUDY = """problem = { name = "rastrigin", dimensions = 3 }
islands = { count = 2, interval = 10 }
stop = { iterations = 90, target = 0.5 }
[study]
seeds = 4
baseline = "swarm"
[sweep]
algorithm.population = [6, 20]
[[case]]
name = "swarm"
[[case]]
name = "=cmd|' /c calc'!A0"
algorithm.name = "de"
"""
RESULT = ("run", "best_value", "iterations", "evaluations", "stop_reason")


def rows(path="s.csv"):
    return csv_rows(path)


def results(path="s.csv"):
    return sorted([row[column] for column in RESULT] for row in rows(path))


def study(*words, text=STUDY, **options):
    Path("s.toml").write_text(text)
    return rookery("study s.toml", *words, **options)


def test_a_row_is_the_same_run_by_itself_on_any_number_of_ranks():
    study()
    assert len(rows()) == 16
    for row in rows()[::3]:
        keys = " ".join(f"{key}={row[key]}" for key in ("algorithm.name", "algorithm.population") if row[key])
        Path("run.toml").write_text(STUDY.partition("[study]")[0])
        alone = solve("run.toml", keys, f"seed={row['seed']}")
        assert (float(row["best_value"]), int(row["evaluations"])) == (
            alone["best_value"],
            alone["evaluations"],
        )
    study("study.output=three.csv", ranks=3)
    assert results("three.csv") == results()


def test_the_summary_is_of_the_rows():
    printed = json.loads(study("--json").stdout)["summary"]
    summary = rows("s.summary.csv")
    assert [row["success_rate"] for row in printed] == [float(row["success_rate"]) for row in summary]
    assert any(0 < row["success_rate"] < 1 for row in printed)
    for k, line in enumerate(printed):
        runs = rows()[4 * k : 4 * k + 4]
        values = [float(run["best_value"]) for run in runs]
        seconds = [float(run["solve_seconds"]) for run in runs if float(run["best_value"]) <= 0.5]
        figures = [line[f"best_value_{name}"] for name in ("q1", "median", "q3", "mean")]
        assert figures == pytest.approx([*np.quantile(values, [0.25, 0.5, 0.75]), np.mean(values)])
        assert line["success_rate"] == len(seconds) / 4
        assert line["seconds_to_target"] == (pytest.approx(np.median(seconds)) if seconds else None)
    expected = [
        sum(float(run["solve_seconds"]) for run in rows()[4 * k : 4 * k + 4]) / printed[k]["success_rate"]
        for k in (1, 3)
    ]
    assert printed[3]["speed_up"] == pytest.approx(expected[0] / expected[1])


def test_a_swept_value_can_be_the_baseline():
    summary = json.loads(study("--json stop.target=none study.baseline=algorithm.population=20").stdout)[
        "summary"
    ]
    seconds = [row["solve_seconds"] for row in summary]
    expected = [seconds[1] / seconds[0], 1, seconds[3] / seconds[2], 1]
    assert [row["speed_up"] for row in summary] == pytest.approx(expected)


def test_timed_stages_have_columns():
    study("stop.iterations=5 study.seeds=1 algorithm.name=cuckoo compute.time_stages=true")
    stages = [name for name in rows()[0] if name.endswith("_stage_seconds")]
    assert len(stages) == 7
    assert all(float(rows("s.summary.csv")[0][f"{name}_per_iteration"]) > 0 for name in stages)


def test_a_timed_study_has_the_stages_of_the_algorithms_that_it_names():
    study("stop.iterations=5 study.seeds=1 algorithm.name=cma compute.time_stages=true")
    assert float(rows()[0]["normals_stage_seconds"]) > 0


def test_a_formula_stays_text_and_a_negative_number_a_number():
    study("problem.name=schwefel study.seeds=1")
    for path in ("s.csv", "s.summary.csv"):
        assert rows(path)[-1]["case"] == "'=cmd|' /c calc'!A0"
    assert float(rows()[0]["best_value"]) < 0


def test_a_failed_run_is_recorded_and_tried_again():
    text = STUDY.replace("[6, 20]", "[3, 20]").replace(
        'name = "rastrigin"', 'name = "rastrigin", shift = "shift.txt"'
    )
    assert "16 of 16 runs failed" in study(text=text, status=1).stderr
    Path("shift.txt").write_text("1 2 3")
    study(text=text)
    assert [row["status"] for row in rows()] == ["done"] * 8 + ["failed"] * 4 + ["done"] * 4
    assert "de needs at least 4" in rows()[8]["message"]
    assert [row["failed"] for row in rows("s.summary.csv")] == ["0", "0", "4", "0"]
    Path("shift.txt").write_text("1 2 4")
    assert "no run of this study" in refusal("study s.toml")


def test_it_goes_on_after_a_torn_line_and_with_more_seeds():
    study("study.output=whole.csv")
    study("study.seeds=2")
    kept = Path("s.csv").read_text().splitlines(keepends=True)[:5]
    Path("s.csv").write_text("".join(kept) + kept[1][:30])
    assert "going on after 4 runs" in study().stderr
    assert Path("s.csv").read_text().startswith("".join(kept))
    assert results() == results("whole.csv")


@pytest.mark.parametrize("files", ["", "study.files=runs"])
def test_a_signal_keeps_the_finished_runs(files):
    Path("s.toml").write_text(STUDY)
    longer = f"stop.target=none stop.iterations=3000 {files}"
    running = start("study s.toml", longer)
    wait_until(lambda: Path("s.csv").exists() and len(rows()) >= 2)
    running.send_signal(signal.SIGUSR1)
    finish(running, status=75)
    assert 2 <= len(rows()) < 16
    study(longer)
    study("stop.target=none stop.iterations=3000 study.output=whole.csv")
    assert results() == results("whole.csv")
    assert len(list(Path().glob("runs/*.h5"))) == (16 if files else 0)


def test_an_objective_is_compiled_once_even_with_no_cache():
    write_script("cxx", '[ "$1" = --version ] || echo >> "$LOG"\nexec c++ "$@"')
    base = ROOT / "tests/data/decay_by_parts.toml"
    text = f'study = {{ base = "{base}", seeds = 3 }}\nsweep.islands.count = [1, 2]\n'
    paths = {"ROOKERY_CXX": "cxx", "LOG": "log", "ROOKERY_CACHE_DIR": "cxx/no folder"}
    study("compute.backend=cpu", text=text, env={name: os.path.abspath(path) for name, path in paths.items()})
    assert (len(rows()), Path("log").read_text()) == (6, "\n")


def test_an_input_is_never_the_output():
    sheet = (ROOT / "configs/knapsack/projects.csv").read_text()
    Path("s.csv").write_text(sheet)
    Path("s.toml").write_text('problem.knapsack = "s.csv"')
    for words in ("study s.toml", "study s.toml study.output=s.toml", "run s.toml output.file=s.csv"):
        assert "input" in refusal(words, "--overwrite")
    assert Path("s.csv").read_text() == sheet


def test_an_edited_worker_does_not_join_the_old_rows():
    Path("work.sh").write_text("while read -r point; do echo 1; done")
    text = 'problem = { command = ["sh", "work.sh"], lower = [0], upper = [1] }\nstop.iterations = 1'
    study(text=text)
    study("study.seeds=2 output.checkpoint_seconds=5", text=text)
    Path("work.sh").write_text("while read -r point; do echo 2; done")
    assert "has changed" in refusal("study s.toml study.seeds=3")


def test_a_run_that_crashes_the_process_goes_last():
    Path("crash.c").write_text(
        (ROOT / "configs/host_library/cannon.c").read_text()
        + "#include <signal.h>\n__attribute__((constructor)) static void crash(void) { raise(SIGKILL); }"
    )
    libraries = [
        str(c_library(source, name)[1])
        for source, name in (("crash.c", "bad.so"), (ROOT / "configs/host_library/cannon.c", "good.so"))
    ]
    text = f'study.base = "{ROOT}/configs/host_library/run.toml"\n'
    text += f"sweep.problem.library = {json.dumps(libraries)}"
    study("stop.iterations=1", text=text, status=-signal.SIGKILL)
    assert (
        "bad.so), so that one goes last"
        in study("stop.iterations=1", text=text, status=-signal.SIGKILL).stderr
    )
    assert [row["problem.library"] for row in rows()] == libraries[1:]


def test_another_file_is_never_replaced_unasked():
    Path("s.csv").write_text("mine\n")
    Path("s.toml").write_text(STUDY)
    assert "--overwrite" in refusal("study s.toml")
    assert Path("s.csv").read_text() == "mine\n"
    study("--overwrite study.seeds=1")
    assert "--overwrite" in refusal("study s.toml stop.iterations=80")
    assert len(rows()) == 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("algorithm.population", "algorithm.populaton", "s.toml:8: unknown key"),
        ("[6, 20]", '["few"]', "not a whole number"),
        ('algorithm.name = "de"', "stop.job_seconds = 1", "limits the whole study"),
        ("[6, 20]", "6", "must be a list"),
        ("[6, 20]", "[6, 6]", "one value twice"),
        ("seeds", "seed", "the nearest is study.seeds"),
        ("seeds = 4", "seeds = 999999", "is the most"),
        ('baseline = "swarm"', 'baseline = "herd"', "neither the name of a case"),
        ('algorithm.name = "de"', "algorithm.population = 5", "both swept and set"),
    ],
)
def test_a_fault_in_the_form_is_refused_before_any_run(old, new, cause):
    Path("s.toml").write_text(STUDY.replace(old, new))
    assert cause in refusal("study s.toml")
    assert not Path("s.csv").exists()


@pytest.mark.parametrize("path", sorted((ROOT / "configs" / "studies").iterdir()), ids=lambda path: path.stem)
def test_each_classic_study_runs(path):
    data = (
        [("problem.knapsack", public_data("knapsack/orlib/mknap2.txt"))]
        if "mknap2" in path.read_text()
        else []
    )
    no_opencl = {"OCL_ICD_VENDORS": str(Path.cwd())}  # test_opencl.py runs its one study.
    rookery("study", path, "study.seeds=1 stop.iterations=1 study.output=s.csv", *data, env=no_opencl)
    for row in rows():
        assert row["status"] == "done" or any(
            why in row["message"] for why in ("there is no GPU", "no device")
        )


def test_a_repeated_name_is_found_among_many_cases() -> None:
    cases = "[[case]]\n" * 20_000
    Path("s.toml").write_text(
        f'problem = {{ name = "sphere", dimensions = 2 }}\n{cases}[[case]]\nname = "7"\n'
    )
    assert "s.toml:20002: two cases are named" in refusal("study s.toml --dry-run")


def test_named_coordinates_have_columns_and_a_csv_without_them_goes_on():
    keys = "problem.name=sphere problem.names=width,seed,=x islands.count=1 stop.iterations=2"
    Path("s.toml").write_text("study.seeds = 1\n")
    rookery("study s.toml", keys)
    header, row = csv.reader(Path("s.csv").read_text().splitlines())
    assert header[-4:] == ["width", "position.seed", "'=x", "message"]
    assert [float(cell) for cell in row[-4:-1]] == solve(keys)["best_position"]

    Path("s.csv").write_text("".join(",".join([*cells[:-4], cells[-1]]) + "\n" for cells in (header, row)))
    for seeds in (2, 3):
        rookery(f"study s.toml study.seeds={seeds}", keys)
    again, first, *later = csv.reader(Path("s.csv").read_text().splitlines())
    assert (again, first) == (header, [*row[:-4], "", "", "", ""])
    assert [float(cells[-4]) for cells in later] == [
        solve(keys, f"seed={k}")["best_position"][0] for k in (2, 3)
    ]
