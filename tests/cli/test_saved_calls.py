"""No point is paid for twice, and no worker waits for another island's points."""

import json
import signal
import sys
from pathlib import Path

import h5py
import pytest
from harness import csv_rows, differences, finish, refusal, rookery, shown, solve, start, wait_until

BOX = "problem.lower=1 problem.upper=8 problem.names=a,b compute.threads=2"
GRID = f"{BOX} problem.integers=a,b algorithm.name=de"
LOGGED = f"run {BOX} output.file=a.h5 output.evaluations=log.csv"
ISLANDS = "islands.mix.de=2 islands.mix.cma=2 islands.mix.pso=1 islands.mix.cuckoo=1 islands.interval=3"
SMALL = " ".join(f"algorithm.{name}.population=5" for name in ("de", "cma", "pso", "cuckoo"))


def worker(first="pass"):
    """It notes each point that it is given, and fails where a = 8."""
    Path("worker.py").write_text(
        "import os, sys, time\n"
        "log = os.open('points.log', os.O_WRONLY | os.O_APPEND | os.O_CREAT)\n"
        "given = lambda: len(list(open('points.log')))\n"
        "for line in sys.stdin:\n"
        "    os.write(log, line.encode())\n"
        "    a, b = map(float, line.split())\n"
        f"    {first}\n"
        "    print('failed' if a == 8 else (a - 2) ** 2 + (b - 6) ** 2)\n"
    )
    return ("problem.command", json.dumps([sys.executable, "-ES", "worker.py"]))


def given():
    return Path("points.log").read_text().splitlines() if Path("points.log").exists() else []


def rows(path="log.csv"):
    return csv_rows(path)


def test_the_cache_changes_no_result_and_outlasts_a_resume():
    cached = "problem.cache=true output.file=cached.h5 stop.iterations=3"
    solve(worker(), GRID, cached)
    result = json.loads(rookery("resume cached.h5 --json stop.iterations=6", worker(), ranks=2).stdout)
    assert result["calls"] == len(given()) == len(set(given())) < 64
    assert result["calls"] + result["cache_hits"] == result["evaluations"] == 140
    assert shown("cached.h5")["cache_hits"] == result["cache_hits"]
    plain = solve(worker(), GRID, "output.file=plain.h5 stop.iterations=6")
    assert "cache_hits" not in plain
    assert plain["failed_evaluations"] == result["failed_evaluations"] > 0
    assert differences("plain.h5", "cached.h5") == ["cache/answers"]


def test_a_run_ends_once_it_has_scored_every_point():
    settings = "problem.cache=true islands.restart=1 stop.seconds=100 output.file=a.h5"
    result = solve(worker(), GRID, settings)
    assert (result["stop_reason"], result["best_position"], len(given())) == ("exhausted", [2, 6], 64)
    assert "every point" in rookery("resume a.h5 stop.seconds=200", worker()).stderr


@pytest.mark.parametrize("checkpoints", ["", "output.checkpoint_seconds=0"])
def test_a_killed_run_loses_only_the_points_under_way(checkpoints):
    model = worker("if os.path.exists('slow') and given() > 45: open(f'asleep-{a}-{b}', 'w'); time.sleep(60)")
    run = f"{LOGGED} --json --resume stop.iterations=4 {checkpoints}"
    Path("slow").touch()
    killed = start(run, model)
    wait_until(lambda: len(list(Path().glob("asleep-*"))) == 2)
    wait_until(lambda: len(rows()) == len(given()) - 2)
    killed.kill()
    killed.communicate()
    Path("slow").unlink()
    with Path("log.csv").open("a") as log:
        log.write("51,1.5,")

    assert ("seed" if checkpoints else "other settings") in refusal(run, model, "seed=2")
    assert json.loads(rookery(run, model, ranks=2).stdout)["evaluations"] == 100
    assert len(given()) == 102
    assert [int(row["call"]) for row in rows()] == list(range(1, 101))
    assert {f"{row['a']} {row['b']}" for row in rows()} == set(given())
    for row in rows():
        a, b = float(row["a"]), float(row["b"])
        expected = ("failed", None) if a == 8 else ("done", (a - 2) ** 2 + (b - 6) ** 2)
        assert (row["status"], float(row["value"]) if row["value"] else None) == expected
    solve(model, BOX, "stop.iterations=4 output.file=whole.h5")
    assert differences("a.h5", "whole.h5") == []


def test_a_log_replaces_nothing_unasked():
    Path("log.csv").write_text("mine")
    run = f"{LOGGED} stop.iterations=0"
    assert "--overwrite" in refusal(run, worker(), ranks=2)
    assert "columns" in refusal(run, worker(), "--resume")
    assert "is an input" in refusal(run, worker(), "--overwrite output.evaluations=worker.py")
    assert "same file" in refusal(run, worker(), "output.evaluations=a.h5")
    assert "problem.command" in refusal(run, "problem.name=sphere")
    assert Path("log.csv").read_text() == "mine"
    rookery(run, worker(), "--overwrite")
    assert len(rows()) == 20


@pytest.mark.parametrize("fault", ["print(-5); time.sleep(0.002)", "sys.exit(1)"])
def test_the_answers_of_a_faulty_worker_are_not_taken_from_the_log(fault):
    run = f"{LOGGED} --json --resume algorithm.population=6 stop.iterations=0"
    rookery(run, worker(fault), status=1)
    assert json.loads(rookery(run, worker()).stdout)["best_value"] >= 0


def test_each_run_of_a_study_has_a_log():
    command = worker()[1]
    Path("s.toml").write_text(
        f"problem.command = {command}\nstudy.seeds = 2\noutput.evaluations = 'log.csv'\n"
    )
    assert "study.files" in refusal("study s.toml", BOX)
    rookery("study s.toml study.files=runs stop.iterations=0", BOX)
    assert [len(rows(log)) for log in Path().glob("log-*.csv")] == [20, 20]


def test_islands_that_go_their_own_ways_keep_their_bits_on_any_ranks_and_across_a_stop():
    settings = f"{BOX} {ISLANDS} {SMALL} problem.integers=a problem.cache=true stop.iterations=6"
    model = worker("time.sleep(0.004 * (b % 1) + 60 * (os.path.exists('slow') and given() > 80))")
    alone = solve(model, settings, "compute.threads=1 output.file=alone.h5")
    Path("points.log").unlink()
    Path("slow").touch()
    run = start("run output.file=many.h5", model, settings, "compute.threads=4")
    wait_until(lambda: len(given()) > 80)
    run.send_signal(signal.SIGUSR1)
    finish(run, 75, timeout=30)
    with h5py.File("many.h5") as saved:
        assert len(saved["unfinished/answers"]) > 0
    Path("slow").unlink()
    many = json.loads(rookery("resume many.h5 --json problem.concurrency=5", model, ranks=3).stdout)
    assert differences("alone.h5", "many.h5") == []
    assert many["calls"] == alone["calls"] >= len(given()) - 4


def test_a_slow_point_holds_up_neither_its_rank_nor_another_island():
    """Of two islands of 4, the other makes all 10 iterations before the point is answered."""
    model = worker(
        "time.sleep(0.011)\n"
        "    if os.environ['ROOKERY_WORKER'] == '0' and given() > 8:\n"
        "        while given() < 8 + 4 + 40: time.sleep(0.005)"
    )
    settings = (
        "algorithm.name=de algorithm.population=4 islands.count=2 islands.interval=10 stop.iterations=10"
    )
    result = solve(model, BOX, settings, "problem.upper=7 compute.threads=1 problem.timeout=10", ranks=2)
    assert (result["evaluations"], result["failed_evaluations"]) == (88, 0)


def test_auto_runs_all_its_algorithms_at_once_for_many_workers_with_the_bits_of_one_worker():
    model = worker("time.sleep(0.003 * (b % 1))")
    settings = f"{BOX} algorithm.name=auto problem.concurrency=8 islands.interval=3 stop.iterations=7"
    solve(model, settings, "compute.threads=1 output.file=alone.h5")
    solve(model, settings, "compute.threads=4 output.file=many.h5", ranks=2)
    assert differences("alone.h5", "many.h5") == []
    with h5py.File("many.h5") as saved:
        assert b"together = true" in saved.attrs["config"]
