"""One rank compiles for each kind of processor, and one process for each cache folder."""

import shlex
from pathlib import Path

import harness
import pytest
from harness import finish, solve, start, write_script

RUN = "problem.source=model.cpp problem.lower=-2 problem.upper=2 problem.dimensions=3 compute.backend=cpu"


def logging_compiler(name):
    """Returns the variables that give a run an empty cache, and a compiler that counts its calls."""
    Path("model.cpp").write_text("ROOKERY_FN real objective(Vector x, Table data) { return square(x[0]); }\n")
    # The pause makes sure that the others want the code before it is ready.
    compiler = write_script("cxx", '[ "$1" = --version ] || { echo >> "$LOG"; sleep 1; }\nexec c++ "$@"')
    return {
        "ROOKERY_CXX": compiler,
        "LOG": f"{Path.cwd()}/{name}.log",
        "ROOKERY_CACHE_DIR": f"{Path.cwd()}/{name}",
    }


def compilations(variables):
    return len(Path(variables["LOG"]).read_text())


@pytest.mark.parametrize("odd_ranks_differ", [False, True])
def test_ranks_with_caches_of_their_own_compile_once_for_each_kind(odd_ranks_differ, monkeypatch):
    if odd_ranks_differ and "avx2" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this processor has only one instruction set")
    alone, together = logging_compiler("alone"), logging_compiler("together")
    expected = solve(RUN, "stop.iterations=5", env=alone)
    lines = [
        'export ROOKERY_CACHE_DIR="$ROOKERY_CACHE_DIR.$$"',
        f'exec {shlex.quote(str(harness.PROGRAM))} "$@"',
    ]
    if odd_ranks_differ:
        lines.insert(0, "[ $((${OMPI_COMM_WORLD_RANK:-$PMI_RANK} % 2)) = 0 ] || export ROOKERY_SIMD=baseline")
    monkeypatch.setattr(harness, "PROGRAM", write_script("rank", "\n".join(lines)))
    assert solve(RUN, "stop.iterations=5", ranks=4, env=together)["best_value"] == expected["best_value"]
    assert compilations(together) == compilations(alone) * (2 if odd_ranks_differ else 1)


def test_jobs_that_share_a_cache_folder_compile_once():
    alone, together = logging_compiler("alone"), logging_compiler("together")
    solve(RUN, "stop.iterations=5", env=alone)
    for job in [start("run", RUN, "stop.iterations=5 output.file=none", env=together) for _ in range(3)]:
        finish(job)
    assert compilations(together) == compilations(alone)


def test_ranks_that_wait_for_the_code_leave_an_endless_objective_to_be_blamed():
    Path("model.cpp").write_text(
        "ROOKERY_FN real objective(Vector x, Table) { for (volatile int k = 1; k;) {} return x[0]; }"
    )
    # The first run fills the cache, so that the limit of the second falls within the trial.
    finish(start("run", RUN, "output.file=none stop.seconds=0.1"), 1)
    done = finish(start("run", RUN, "output.file=none stop.job_seconds=3", ranks=2), 1)
    (message,) = [line for line in done.stderr.splitlines() if line.startswith("rookery: error:")]
    assert "may loop for ever" in message
