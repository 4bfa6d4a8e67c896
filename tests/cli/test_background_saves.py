"""The solver goes on while a large state is written. background_faults.c steers the writing threads."""

import fcntl
import json
import os
import random
import re
import signal
import subprocess
from pathlib import Path

import h5py
import pytest
from harness import (
    ON_ONE_CORE,
    ROOT,
    c_library,
    differences,
    finish,
    ranks_of,
    rookery,
    solve,
    start,
    wait_until,
)
from samples import AS_IF_ON_NFS, LARGE

OFTEN = "output.checkpoint_seconds=0"
ENDLESS = f"resume a.h5 stop.iterations=1e9 {OFTEN} {ON_ONE_CORE}"

# A waiting rank leaves its core to the writing threads, and mpirun ends a broken job at once.
QUICK_MPI = {"OMPI_MCA_mpi_yield_when_idle": "1", "OMPI_MCA_odls_base_sigkill_timeout": "0"}

SLOW_FIRST_ITERATION = """#include <rookery/host_objective.h>
#include <unistd.h>
int rookery_score(const struct rookery_batch* b) {
    static int64_t scored;
    if (scored == 64) sleep(SECONDS);
    scored += b->count;
    for (int64_t k = 0; k < b->count; ++k) b->values[k] = b->points[k * b->dimensions];
    return 0;
}"""


@pytest.fixture
def faults():
    return {"LD_PRELOAD": str(c_library(ROOT / "tests/cli/background_faults.c", "faults.so")[1])}


@pytest.fixture
def endless(faults):
    """Saves a run at iteration 0, and returns a function that resumes it with the faults loaded."""
    solve(LARGE, "stop.iterations=0 output.file=a.h5")
    runs = []

    def resume(*words, ranks, **variables):
        runs.append(start(ENDLESS, *words, ranks=ranks, env=QUICK_MPI | faults | variables))
        return runs[-1]

    yield resume
    for run in runs:
        run.terminate()


def iterations_of(path):
    with h5py.File(path) as file:
        return file.attrs["iterations"]


def equals_an_unbroken_run(path):
    """It is resumed, so that its checksums are checked too."""
    saved = iterations_of(path)
    rookery("resume", path, f"stop.iterations={saved + 1} output.file=none", ON_ONE_CORE)
    solve(LARGE, f"stop.iterations={saved} output.file=unbroken.h5 --overwrite")
    return differences(path, "unbroken.h5") == []


def first_match(run, pattern):
    return next(found for line in run.stderr if (found := re.search(pattern, line)))


def stop(run):
    os.kill(ranks_of(run)[0], signal.SIGUSR1)


@pytest.mark.parametrize(
    ("ranks", "slices", "on_nfs"), [(1, 1, False), (3, 1, False), (2, 2, False), (2, 2, True)]
)
def test_the_solver_goes_on_and_the_file_holds_the_moment_of_the_copy(endless, faults, ranks, slices, on_nfs):
    if on_nfs:
        Path("nfs.c").write_text(AS_IF_ON_NFS)
        faults["LD_PRELOAD"] += f" {c_library('nfs.c')[1]}"
    hold = Path(f"hold_{0 if on_nfs else ranks - 1}")
    hold.touch()
    run = endless(f"compute.slices={slices}", ranks=ranks)
    first_match(run, r"iteration ([2-9]|\d\d+)  best")
    assert iterations_of("a.h5") == 0
    # The draft is opened before the save ends, since the next save soon takes its name.
    with Path(".a.h5.tmp").open("rb") as draft:
        hold.unlink()
        assert first_match(run, r"save +iteration (\d+) took .* paused the solver")[1] == "1"
        Path("first.h5").write_bytes(draft.read())
    stop(run)
    finish(run, 75)
    assert Path(f"wrote_{ranks - 1}").exists() != on_nfs
    assert iterations_of("first.h5") == 1
    assert equals_an_unbroken_run("first.h5")


@pytest.mark.parametrize(("ending", "status"), [("", 75), ("stop.iterations=2", 0)], ids=["signal", "end"])
def test_the_last_save_waits_for_the_one_under_way(endless, ending, status):
    Path("hold_1").touch()
    run = endless("--json", ending, ranks=2)
    wait_until(Path("held_1").exists)
    if not ending:
        stop(run)
    with pytest.raises(subprocess.TimeoutExpired):
        run.wait(timeout=0.5)
    assert iterations_of("a.h5") == 0
    Path("hold_1").unlink()
    done = finish(run, status)
    assert "save      iteration 1 took" in done.stderr
    assert iterations_of("a.h5") == json.loads(done.stdout)["iterations"] > 1
    assert equals_an_unbroken_run("a.h5")


@pytest.mark.parametrize(("rank", "cause"), [(0, "error; any"), (1, "error on rank 1; any")])
def test_a_failed_background_write_warns_and_keeps_the_old_file(endless, rank, cause):
    before = Path("a.h5").read_bytes()
    Path(f"fail_{rank}").touch()
    run = endless(ranks=2)
    for _ in range(2):
        assert cause in first_match(run, "warning: cannot write .*")[0]
    assert Path("a.h5").read_bytes() == before
    Path(f"fail_{rank}").unlink()
    first_match(run, "save +iteration")
    stop(run)
    finish(run, 75)
    assert equals_an_unbroken_run("a.h5")


@pytest.mark.parametrize(("times_the_islands", "waits"), [(2, True), (4, False)])
def test_the_solver_waits_where_memory_cannot_hold_a_copy(endless, times_the_islands, waits):
    needed = solve(LARGE, "--dry-run --ranks 2")["memory_bytes"]
    run = endless(f"stop.iterations=3 compute.slices=1 compute.memory={times_the_islands * needed}", ranks=2)
    assert finish(run).stderr.count("host memory cannot hold a copy") == waits
    assert Path("wrote_0").exists() == Path("wrote_1").exists() != waits
    assert equals_an_unbroken_run("a.h5")


@pytest.mark.parametrize(("seconds", "waits"), [(0, False), (6, True)])
def test_a_save_is_not_left_unnamed_during_slow_iterations(faults, seconds, waits):
    Path("slow.c").write_text(SLOW_FIRST_ITERATION.replace("SECONDS", str(seconds)))
    box = "problem.lower=0 problem.upper=1 problem.dimensions=9001"
    swarm = f"{box} algorithm.name=pso islands.count=1 algorithm.population=64 stop.iterations=2"
    solve(c_library("slow.c"), swarm, ON_ONE_CORE, OFTEN, "output.file=a.h5", env=faults)
    assert Path("wrote_0").exists() != waits


def test_fifty_kills_during_background_saves_lose_nothing(endless):
    """In one save a rank flushes each of three arrays and then the file. Rank 0 also flushes before and after
    the renaming, so the kills meet every stage of a first save, and some meet a second."""
    moments = random.Random(6)
    saved = [0]
    for _ in range(50):
        ranks = moments.choice([2, 2, 3])
        kill = {f"KILL_{moments.randrange(ranks)}": str(moments.randint(1, 10))}
        grid = f"compute.slices={moments.choice([1, ranks])}"
        run = endless(grid, ranks=ranks, **kill)
        errors = run.communicate(timeout=120)[1]
        assert f"resume    from iteration {saved[-1]}\n" in errors
        assert run.returncode not in (0, 75)
        # The launcher does not wait for the ranks that it kills.
        with Path(".a.h5.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
        saved.append(iterations_of("a.h5"))
    assert saved == sorted(saved)
    assert 10 <= len(set(saved)) <= 45
    assert equals_an_unbroken_run("a.h5")


@pytest.mark.parametrize("topology", ["leader", "ring"])
def test_background_saves_leave_lagged_migrants_on_their_course(faults, topology):
    lagged = f"{LARGE} islands.lag=2 islands.interval=2 islands.topology={topology} stop.iterations=90"
    solve(lagged, OFTEN, "output.file=a.h5", ranks=2, env=QUICK_MPI | faults)
    solve(lagged, "output.file=unbroken.h5")
    assert Path("wrote_1").exists()
    assert differences("a.h5", "unbroken.h5") == []
