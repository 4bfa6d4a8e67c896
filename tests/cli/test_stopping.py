"""Signals, limits and objectives that hang or crash: no run is lost, and none goes on for ever."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import h5py
import pytest
from harness import (
    ON_ONE_CORE,
    differences,
    finish,
    refusal,
    rookery,
    shown,
    solve,
    start,
    wait_until,
    write_script,
)

UNIT_BOX = f"problem.dimensions=1 problem.lower=0 problem.upper=1 {ON_ONE_CORE}"
ENDLESS = "run problem.name=rastrigin problem.dimensions=30 stop.seconds=120 output.file=a.h5"


def source(body):
    """`wait(s)` sleeps, so that a slow objective is as slow on any machine."""
    Path("model.cpp").write_text(
        'int pause_for(unsigned) asm("usleep");\n'
        "ROOKERY_FN void wait(double seconds) { pause_for(unsigned(seconds * 1e6)); }\n"
        f"ROOKERY_FN real objective(Vector x, Table) {{ {body} }}\n"
    )
    return "problem.source=model.cpp"


def started(*words, **options):
    run = start(*words, **options)
    assert any(line.startswith("grid") for line in run.stderr)
    return run


def test_a_hangup_saves_but_not_under_nohup():
    run = started(ENDLESS)
    run.send_signal(signal.SIGHUP)
    finish(run, 75)
    assert shown()["stop_reason"] == "signal"
    run = started(
        ENDLESS, "--overwrite stop.seconds=1", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    run.send_signal(signal.SIGHUP)
    finish(run)
    assert shown()["stop_reason"] == "seconds"


@pytest.mark.parametrize(("interrupts", "status"), [(False, 0), (True, 75)])
def test_a_run_whose_reader_has_gone_is_saved(interrupts, status):
    run = start(ENDLESS, "stop.seconds=2.5", stderr=subprocess.STDOUT)
    assert any(line.startswith("grid") for line in run.stdout)
    run.stdout.close()
    if interrupts:
        run.send_signal(signal.SIGINT)
    assert run.wait(timeout=60) == status
    assert shown()["stop_reason"] == ("signal" if interrupts else "seconds")


def test_a_result_that_reaches_nobody_is_a_failure():
    run = start(ENDLESS, "stop.seconds=0.2 output.file=none")
    run.stdout.close()
    assert "cannot write to stdout" in run.stderr.read()
    assert run.wait(timeout=60) == 1


@pytest.mark.parametrize("limit", ["stop.seconds=0.1", ""])
def test_an_objective_that_hangs_at_a_corner_is_named_and_ended(limit):
    run = start("run output.file=none", source("while (x[0] == 0) wait(0.1); return x[0];"), UNIT_BOX, limit)
    if not limit:
        assert any("warning" in line and "lower corner" in line for line in run.stderr)
        run.terminate()
    assert (
        "model.cpp, tried at the lower corner of the box, has not returned"
        in finish(run, 1, timeout=60).stderr
    )


def test_sigterm_ends_an_objective_that_hangs_in_the_search():
    model = source("while (x[0] > 0.5 && x[0] < 0.50001) wait(0.1); return square(x[0] - 0.500005);")
    run = started("run output.file=none", model, UNIT_BOX)
    time.sleep(1)
    run.terminate()
    assert "model.cpp has not returned" in finish(run, 1, timeout=60).stderr


@pytest.mark.parametrize("where", ["true", "x[0] > 0.5 && x[0] < 0.501"])
def test_a_stack_overflow_is_blamed_on_the_objective(where):
    model = source(
        f"if ({where}) {{ volatile real* a = (real*)__builtin_alloca(1 << 30); a[0] = x[0]; return a[0]; }}"
        "return square(x[0] - 0.5005);"
    )
    errors = rookery(
        "run output.file=none", model, UNIT_BOX, "compute.threads=2", status=-signal.SIGSEGV
    ).stderr
    assert "model.cpp" in errors.splitlines()[-1]
    assert "overflow its stack" in errors


@pytest.mark.parametrize("ranks", [None, 2])
def test_every_start_is_scored_though_the_seeding_is_cut_short(ranks):
    Path("starts.txt").write_text("0.9\n" * 99 + "0\n")
    settings = "algorithm.name=de problem.start=starts.txt problem.start_lower=0.5 stop.seconds=0.1"
    result = solve(source("wait(0.001); return x[0];"), UNIT_BOX, settings, ranks=ranks)
    assert (result["best_value"], result["iterations"]) == (0, 0)
    assert 100 <= result["evaluations"] < 2000


def test_starts_too_slow_to_score_are_warned_of():
    Path("starts.txt").write_text("0.9\n" * 100)
    model = source("wait(0.05); return x[0];")
    done = rookery("run --json output.file=none problem.start=starts.txt stop.seconds=0.1", model, UNIT_BOX)
    assert "before every point of problem.start was scored" in done.stderr
    assert json.loads(done.stdout)["evaluations"] < 50


@pytest.mark.parametrize("algorithm", ["pso", "de", "cuckoo", "cooperative"])
def test_a_long_iteration_is_cut_short_and_resumes_to_the_same_bits(algorithm):
    """The objective is slow in the second start alone."""
    model = source('if (exists("slow", 0) == 0) wait(0.1); return square(x[0] - 0.3);')
    Path("model.cpp").write_text(
        'int exists(const char*, int) asm("access");\n' + Path("model.cpp").read_text()
    )
    settings = (
        f"{model} {UNIT_BOX} algorithm.name={algorithm} islands.count=4 islands.interval=2 islands.restart=2"
    )
    solve(settings, "stop.iterations=4 output.file=a.h5")
    before = shown()
    Path("slow").touch()
    run = started(f"resume a.h5 stop.iterations=9 {ON_ONE_CORE}", ranks=2)
    time.sleep(0.5)
    run.send_signal(signal.SIGUSR1)
    finish(run, 75)
    assert shown()["iterations"] == 4
    assert shown()["best_value"] <= before["best_value"]
    Path("slow").unlink()
    rookery(f"resume a.h5 {ON_ONE_CORE}")
    solve(settings, "stop.iterations=9 output.file=whole.h5")
    assert differences("a.h5", "whole.h5") == []


def test_the_first_iteration_of_a_sliced_cooperative_run_heeds_the_limit():
    Path("model.cpp").write_text(
        'int pause_for(unsigned) asm("usleep");\n'
        "ROOKERY_FN real term(Window x, Index i, Table) {"
        "if (i % 64 == 0) pause_for(4000); return square(x[0]); }"
    )
    settings = f"problem.source=model.cpp {UNIT_BOX} problem.dimensions=4096 algorithm.name=cooperative"
    result = solve(settings, "islands.count=1 stop.seconds=1 output.file=a.h5", ranks=2)
    assert (result["stop_reason"], result["iterations"]) == ("seconds", 0)
    with h5py.File("a.h5") as file:
        assert not file["state/radius"][:].any()


def test_a_knapsacks_set_up_heeds_the_limit_on_the_job():
    settings = "problem.knapsack=random problem.instance=3000x1000 stop.job_seconds=0.2 output.file=a.h5"
    assert "during its set-up" in rookery("run", settings, ON_ONE_CORE, status=75).stderr
    assert not Path("a.h5").exists()


def test_a_signal_is_served_while_the_objective_compiles():
    compiler = write_script("slow-compiler", "echo $$ > compiler.id\nexec sleep 20")
    run = start("run", source("return x[0];"), UNIT_BOX, env={"ROOKERY_CXX": compiler})
    wait_until(lambda: Path("compiler.id").exists() and Path("compiler.id").read_text())
    run.send_signal(signal.SIGUSR1)
    assert "during its set-up" in finish(run, 75, timeout=15).stderr
    os.kill(int(Path("compiler.id").read_text()), signal.SIGKILL)


@pytest.mark.parametrize(
    "marks",
    [
        {"PMI_RANK": "0", "PMI_SIZE": "2"},
        {"PMI_ID": "1"},
        {"PMI_ID": "0", "MPI_LOCALNRANKS": "2"},
    ],
)
def test_another_mpis_launcher_is_refused(marks):
    assert "cannot reach each other" in refusal(ENDLESS, env=marks | {"OMPI_MCA_ess_singleton_isolated": "1"})
    assert not list(Path().iterdir())


def test_a_tolerance_ends_a_run_whose_gains_are_slight():
    run = "problem.name=rosenbrock problem.dimensions=10 islands.count=1 islands.interval=1 stop.stall=20"
    result = solve(run, "stop.tolerance=0.05 output.file=a.h5")
    with h5py.File("a.h5") as saved:
        best = saved["history/best_value"][:]
    slight = best[:-20] - best[20:] < 0.05 * best[:-20]
    assert result["stop_reason"] == "stall"
    assert list(slight) == [False] * (len(slight) - 1) + [True]
    assert best[-1] < best[-21]
    assert "left as it is" in rookery("resume a.h5").stderr
    rookery("resume a.h5 stop.tolerance=0.001")
    assert solve(run, "stop.tolerance=0.001 output.file=b.h5")["iterations"] > result["iterations"]
    assert differences("a.h5", "b.h5") == []
    assert "stop.stall" in refusal("run problem.name=sphere problem.dimensions=2 stop.tolerance=0.1")
