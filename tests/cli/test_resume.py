"""A stopped and resumed run has the bits of an unbroken one. The back end is the GPU where there is one."""

import contextlib
import json
import os
import random
import shutil
import signal
import time
from pathlib import Path

import h5py
import pytest
from harness import (
    ROOT,
    algorithms,
    differences,
    finish,
    need_gpu,
    ranks_of,
    refusal,
    rookery,
    shown,
    solve,
    start,
    wait_until,
)

SETTINGS = (
    "problem.name=rastrigin problem.dimensions=7 problem.shift=random problem.goal=maximize islands.count=7 "
    "algorithm.population=9 islands.interval=5 islands.restart=5 islands.topology=ring"
)
SMALL = "problem.name=rastrigin problem.dimensions=30 islands.count=3"
ENDLESS = f"run {SMALL} stop.seconds=120 output.checkpoint_seconds=0.05 output.file=a.h5"


def equals_an_unbroken_run(path, settings):
    solve(settings, f"stop.iterations={shown(path)['iterations']} output.file=unbroken.h5 --overwrite")
    return differences(path, "unbroken.h5") == []


@pytest.mark.parametrize("algorithm", algorithms(knapsacks=False, fronts=False))
@pytest.mark.parametrize("precision", ["double", "single"])
def test_stopped_and_resumed_on_1_then_3_then_2_ranks(algorithm, precision):
    settings = f"{SETTINGS} algorithm.name={algorithm} compute.precision={precision}"
    solve(settings, "stop.iterations=0 output.file=a.h5")
    for stop, ranks in ((13, None), (40, 3), (41, 2), (77, None)):
        rookery(f"resume a.h5 stop.iterations={stop}", ranks=ranks)
    assert shown()["iterations"] == 77
    assert equals_an_unbroken_run("a.h5", settings)


def test_a_thinned_history_resumes():
    settings = (
        "problem.name=sphere problem.dimensions=1 islands.count=1 algorithm.population=2 islands.interval=1"
    )
    solve(settings, "stop.iterations=4095 output.file=a.h5")
    for stop in (4096, 5001, 9000):
        rookery(f"resume a.h5 stop.iterations={stop}")
    assert equals_an_unbroken_run("a.h5", settings)


def test_the_other_back_end_resumes_with_a_warning():
    need_gpu()
    solve(SETTINGS, "stop.iterations=13 output.file=a.h5")
    assert "bits may differ" in rookery("resume a.h5 stop.iterations=20 compute.backend=cpu").stderr
    assert "bits may differ" in rookery("resume a.h5 stop.iterations=30").stderr


def test_a_moved_file_resumes_without_its_inputs():
    shutil.copytree(ROOT / "configs/ode_fit", "inputs")
    Path("inputs/lower.txt").write_text("0.01\n0.01\n0.01\n0.01\n1\n1\n")
    Path("inputs/start.txt").write_text("1 0.5 0.1 0.5 10 5\n")
    settings = "inputs/run.toml islands.count=2 problem.lower=inputs/lower.txt problem.start=inputs/start.txt"
    solve(settings, "stop.iterations=20 output.file=unbroken.h5")
    solve(settings, "stop.iterations=7 output.file=inputs/a.h5")
    Path("inputs/a.h5").rename("moved.h5")
    shutil.rmtree("inputs")
    rookery("show moved.h5", env={"ROOKERY_CXX": "false", "ROOKERY_CACHE_DIR": "unused"})
    assert not Path("unused").exists()
    assert "compiling and running the objective" in rookery("resume moved.h5 stop.iterations=20").stderr
    assert differences("moved.h5", "unbroken.h5") == []


def test_run_with_resume_starts_then_continues_then_leaves_it_alone():
    assert "output.file" in refusal("run --resume", SMALL)
    assert "output.file" in refusal("run --resume output.file=none", SMALL)
    for stop in (30, 250):
        assert solve(SMALL, f"stop.iterations={stop} output.file=a.h5 --resume")["iterations"] == stop
    assert equals_an_unbroken_run("a.h5", SMALL)
    before = Path("a.h5").read_bytes()
    assert solve(SMALL, "stop.iterations=100 output.file=a.h5 --resume")["iterations"] == 250
    assert "left as it is" in rookery("resume a.h5").stderr
    assert "seed" in refusal("run --dry-run --resume output.file=a.h5 seed=4", SMALL)
    rookery("resume a.h5 output.file=b.h5")
    assert Path("b.h5").read_bytes() == before
    Path("b.h5").chmod(0o600)
    rookery("resume a.h5 stop.iterations=300 output.file=b.h5 --overwrite")
    assert Path("b.h5").stat().st_mode & 0o777 == 0o600
    assert (Path("a.h5").read_bytes(), shown("b.h5")["iterations"]) == (before, 300)


@pytest.mark.parametrize(
    ("first", "raised"),
    [
        ("", "stop.evaluations=200000"),
        ("stop.evaluations=1000", "stop.evaluations=2000"),
        ("stop.seconds=0.05", "stop.seconds=0.2"),
        ("stop.target=500", "stop.target=none"),
        ("stop.stall=100 stop.iterations=100000", "stop.stall=1000"),
    ],
)
def test_a_finished_run_goes_on_only_when_its_rule_is_loosened(first, raised):
    ended = solve(SMALL, first, "output.file=a.h5")
    before = Path("a.h5").read_bytes()
    rookery("resume a.h5")
    assert Path("a.h5").read_bytes() == before
    rookery("resume a.h5", raised)
    assert shown()["iterations"] > ended["iterations"]


@pytest.mark.parametrize(
    "change",
    [
        "seed=2",
        "problem.dimensions=29",
        "algorithm.name=de",
        "algorithm.c1=2.1",
        "islands.count=4",
        "compute.precision=single",
    ],
)
def test_a_changed_run_is_refused_by_its_key(change):
    solve(SMALL, "stop.iterations=3 output.file=a.h5")
    before = Path("a.h5").read_bytes()
    assert change.split("=")[0] in refusal("resume a.h5 stop.iterations=9", change, ranks=2)
    assert change.split("=")[0] in refusal("run --resume output.file=a.h5", SMALL, change)
    assert Path("a.h5").read_bytes() == before


def test_a_changed_input_a_dropped_key_and_a_lean_file_are_refused():
    Path("shift.txt").write_text("1\n" * 30)
    solve(SMALL, "problem.shift=shift.txt stop.iterations=3 output.file=a.h5 output.state=false")
    assert "output.state" in refusal("resume a.h5 stop.iterations=9")
    assert "problem.shift is not set now" in refusal("run --resume output.file=a.h5", SMALL)
    Path("shift.txt").write_text("2\n" * 30)
    message = refusal("run --resume output.file=a.h5 problem.shift=shift.txt", SMALL)
    assert "problem.shift does not hold what" in message
    assert "`rookery resume" in message


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGUSR1", "SIGUSR2"])
def test_a_signal_to_one_rank_saves_and_exits_75(name):
    run = start(ENDLESS, "--json", ranks=2)
    wait_until(Path("a.h5").exists)
    os.kill(ranks_of(run)[-1], getattr(signal, name))
    assert json.loads(finish(run, 75).stdout)["iterations"] == shown()["iterations"]
    assert shown()["stop_reason"] == "signal"


def test_a_signal_to_the_launcher_and_a_limit_on_the_job_save_too():
    run = start(ENDLESS, "output.state=false", ranks=2)
    wait_until(Path("a.h5").exists)
    assert "in use by another run" in refusal("resume a.h5")
    run.send_signal(signal.SIGUSR1)
    finish(run, 75)
    rookery("resume a.h5 stop.job_seconds=1 output.state=true", status=75)
    assert shown()["stop_reason"] == "job_seconds"
    assert equals_an_unbroken_run("a.h5", SMALL)


def test_a_killed_rank_ends_the_job_and_leaves_no_stale_lock():
    run = start(ENDLESS, ranks=3)
    wait_until(Path("a.h5").exists)
    os.kill(ranks_of(run)[1], signal.SIGKILL)
    run.communicate(timeout=30)
    assert run.returncode not in (0, 75)
    # The launcher does not wait while a killed rank gives its GPU back, and so long it holds its lock.
    wait_until(lambda: "in use" not in start("resume a.h5 stop.seconds=0").communicate()[1])
    rookery("resume a.h5 stop.seconds=0")


def is_being_written():
    with contextlib.suppress(FileNotFoundError):
        return Path(".a.h5.tmp").stat().st_mtime > 0
    return False


def test_fifty_kills_lose_nothing():
    settings = (
        "problem.name=ackley problem.dimensions=300 islands.count=4 islands.interval=3 compute.backend=cpu"
    )
    moments = random.Random(4)
    during_a_write = 0
    for kill in range(50):
        if Path(".a.h5.tmp").exists():
            os.utime(".a.h5.tmp", (0, 0))  # So that the last round's is not counted again.
        run = start("run --resume stop.seconds=1000 output.checkpoint_seconds=0 output.file=a.h5", settings)
        assert any(line.startswith("grid") for line in run.stderr)
        time.sleep(moments.uniform(0, 0.15))
        # On a busy machine, few kills would meet a write by chance.
        while kill % 2 and run.poll() is None and not is_being_written():
            time.sleep(0.0002)
        run.kill()
        run.communicate()
        during_a_write += is_being_written()
        assert {path.name for path in Path().iterdir()} <= {"a.h5", ".a.h5.tmp", ".a.h5.lock"}
        if Path("a.h5").exists():
            with h5py.File("a.h5") as file:
                assert file["state/velocity"][:].shape == (4, 50, 300)
    assert during_a_write >= 10
    rookery(f"resume a.h5 compute.backend=cpu stop.iterations={shown()['iterations'] + 5}")
    assert [path.name for path in Path().iterdir()] == ["a.h5"]
    assert equals_an_unbroken_run("a.h5", settings)


@pytest.mark.parametrize("algorithm", [*algorithms(), "binary-pso-penalty", "auto"])
def test_a_version_1_file_opens_and_resumes(algorithm):
    """Each was written by the command in tests/data/README.md, and must never be written again."""
    shutil.copy(ROOT / "tests" / "data" / f"version1_{algorithm}.h5", "a.h5")
    assert shown()["iterations"] == 13
    Path("same.toml").write_text(rookery("show a.h5 --config").stdout)
    rookery("resume a.h5 stop.iterations=40")
    assert equals_an_unbroken_run("a.h5", "same.toml")


def test_a_run_with_des_former_default_population_goes_on():
    settings = (
        "problem.name=sphere problem.dimensions=5 algorithm.name=de islands.count=2 output.file=a.h5 --resume"
    )
    solve(settings, "algorithm.population=64 stop.iterations=3")
    assert solve(settings, "stop.iterations=5")["evaluations"] == 6 * 2 * 64
